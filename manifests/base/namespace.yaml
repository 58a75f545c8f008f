apiVersion: v1
kind: Namespace
metadata:
  name: wordmill-system
  labels:
    pod-security.kubernetes.io/enforce: restricted
