# The layers that all of Wordmill's images share: Debian, a Java runtime and a non-root user.
ARG BASE=debian:bookworm-slim
ARG JDK=eclipse-temurin:25-jdk

FROM ${JDK} AS linker
# All of Java SE, every charset and every locale, because a user's Mapper may need any of them.
RUN /opt/java/openjdk/bin/jlink --output /opt/runtime --no-header-files --no-man-pages --generate-cds-archive \
      --add-modules java.se,jdk.charsets,jdk.localedata,jdk.zipfs,jdk.net,jdk.naming.dns,jdk.management \
      --add-modules jdk.security.auth,jdk.security.jgss,jdk.unsupported \
    && rm -f /opt/runtime/lib/server/classes_*.jsa

FROM ${BASE}
COPY --from=linker /opt/runtime /opt/java
RUN echo 'wordmill:x:65532:65532::/tmp:/usr/sbin/nologin' >>/etc/passwd && echo 'wordmill:x:65532:' >>/etc/group
ENV PATH=/opt/java/bin:/usr/local/bin:/usr/bin:/bin LANG=C.UTF-8
LABEL org.opencontainers.image.licenses=Apache-2.0
USER 65532:65532
