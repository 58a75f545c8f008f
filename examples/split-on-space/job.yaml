# line.split(" ") with two reducers. An empty field counts as the word "".
apiVersion: wordmill.io/v1alpha1
kind: WordCountJob
metadata:
  name: split-on-space
spec:
  input:
    paths: ["hdfs://namenode:8020/examples/split-on-space/input"]
  tokenizer:
    type: Delimited
    delimiter: " "
  reduce:
    partitions: 2
  output:
    path: hdfs://namenode:8020/counts/split-on-space
