ARG VERSION=0.2.0
FROM localhost/wordmill/runtime:${VERSION}
COPY target/lib/ /opt/hdfs/
COPY hdfs core-site.xml target/wordmill-dev-hdfs.jar /opt/hdfs/
ENV PATH=/opt/hdfs:${PATH}
EXPOSE 8020
ENTRYPOINT ["hdfs", "serve"]
