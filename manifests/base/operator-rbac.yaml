apiVersion: v1
kind: ServiceAccount
metadata:
  name: wordmill-operator
  namespace: wordmill-system
---
# Cluster-wide even when only some namespaces are watched: a namespace that is being deleted loses its
# RoleBindings, and the operator must still be able to take its finalizers off.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: wordmill-operator
rules:
  - apiGroups: [wordmill.io]
    resources: [wordcountjobs, mapreducejobs]
    verbs: [list, watch, patch]
  # To end a job whose driver's pod has ended.
  - apiGroups: [wordmill.io]
    resources: [mapreducejobs]
    verbs: [delete]
  - apiGroups: [wordmill.io]
    resources: [wordcountjobs/status, mapreducejobs/status]
    verbs: [patch]
  # To own Jobs, where the API server checks owner references.
  - apiGroups: [wordmill.io]
    resources: [wordcountjobs/finalizers, mapreducejobs/finalizers]
    verbs: [update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: wordmill-operator
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: wordmill-operator}
subjects:
  - {kind: ServiceAccount, name: wordmill-operator, namespace: wordmill-system}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: wordmill-operator-election
  namespace: wordmill-system
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [wordmill-operator]
    verbs: [get, update, patch]
  # Kubernetes cannot limit a create to one name.
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: wordmill-operator-election
  namespace: wordmill-system
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: wordmill-operator-election}
subjects:
  - {kind: ServiceAccount, name: wordmill-operator, namespace: wordmill-system}
