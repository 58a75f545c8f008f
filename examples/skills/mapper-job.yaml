# The same count by the Hadoop program's own Mapper. The installation must allow Mappers.
apiVersion: wordmill.io/v1alpha1
kind: WordCountJob
metadata:
  name: skills-mapper
spec:
  input:
    paths: ["hdfs://namenode:8020/examples/skills/input"]
  tokenizer:
    type: Mapper
    mapperJar: hdfs://namenode:8020/examples/wordmill-examples.jar
    mapperClass: io.wordmill.examples.Skills.SkillMapper
  output:
    path: hdfs://namenode:8020/counts/skills-mapper
