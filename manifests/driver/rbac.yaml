# Lets the command run jobs from a pod of this namespace. It covers only Wordmill's resources.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: wordmill-driver
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: wordmill-driver
rules:
  - apiGroups: [wordmill.io]
    resources: [mapreducejobs]
    verbs: [create, list, watch, delete]
  - apiGroups: [wordmill.io]
    resources: [wordcountjobs]
    verbs: [create, get, list, watch, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: wordmill-driver
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: wordmill-driver}
subjects:
  - {kind: ServiceAccount, name: wordmill-driver}
