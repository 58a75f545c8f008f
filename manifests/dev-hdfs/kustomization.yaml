# An HDFS for trying Wordmill, at hdfs://namenode:8020 in the namespace that you apply it to.
# It has no authentication and no permissions, and its files go when its pod does.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - hdfs.yaml
labels:
  - pairs: {app.kubernetes.io/name: wordmill-dev-hdfs}
    includeSelectors: true
