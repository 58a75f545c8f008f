<?xml version="1.0" encoding="UTF-8"?>
<configuration>
  <property>
    <name>fs.hdfs.impl</name>
    <value>io.wordmill.mapreduce.pod.FencedHdfs</value>
  </property>
</configuration>
