# Hadoop's WordCount over a directory and a glob, replacing an earlier output.
apiVersion: wordmill.io/v1alpha1
kind: WordCountJob
metadata:
  name: word-count
spec:
  input:
    paths:
      - hdfs://namenode:8020/examples/word-count/input/notes
      - hdfs://namenode:8020/examples/word-count/input/logs/*.log
  output:
    path: hdfs://namenode:8020/counts/word-count
    overwrite: true
