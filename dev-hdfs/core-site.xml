<?xml version="1.0" encoding="UTF-8"?>
<!-- What `hdfs dfs` reads. -->
<configuration>
  <property>
    <name>fs.defaultFS</name>
    <value>hdfs://${env.HDFS_HOST}:${env.HDFS_PORT}</value>
  </property>
  <property>
    <name>dfs.replication</name>
    <value>1</value>
  </property>
</configuration>
