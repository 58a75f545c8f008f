apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: wordmill-operator-jobs
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: wordmill-operator-jobs}
subjects:
  - {kind: ServiceAccount, name: wordmill-operator, namespace: wordmill-system}
