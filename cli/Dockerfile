# The command, for a driver or `wordmill submit` in a Job or CronJob.
ARG VERSION=0.2.0
FROM localhost/wordmill/runtime:${VERSION}
COPY target/image/ /opt/wordmill/
ENV PATH=/opt/wordmill/bin:$PATH
WORKDIR /tmp
ENTRYPOINT ["wordmill"]
