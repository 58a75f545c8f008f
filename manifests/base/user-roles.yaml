# Whoever has Kubernetes' view, edit or admin role in a namespace gets the same for Wordmill's jobs.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: wordmill-view
  labels:
    rbac.authorization.k8s.io/aggregate-to-view: "true"
rules:
  - apiGroups: [wordmill.io]
    resources: [wordcountjobs, mapreducejobs]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: wordmill-edit
  labels:
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
    rbac.authorization.k8s.io/aggregate-to-admin: "true"
rules:
  - apiGroups: [wordmill.io]
    resources: [wordcountjobs, mapreducejobs]
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]
