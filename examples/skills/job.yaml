# Records of a name and four skills, between tabs. Other lines are skipped, and counted.
apiVersion: wordmill.io/v1alpha1
kind: WordCountJob
metadata:
  name: skills
spec:
  input:
    paths: ["hdfs://namenode:8020/examples/skills/input"]
  tokenizer:
    type: Delimited
    delimiter: "\t"
    fields: 5
    skipFields: 1
  output:
    path: hdfs://namenode:8020/counts/skills
