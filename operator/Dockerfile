ARG VERSION=0.2.0
FROM localhost/wordmill/runtime:${VERSION}
WORKDIR /opt/wordmill
COPY target/quarkus-app/lib/ lib/
COPY target/quarkus-app/quarkus/ quarkus/
COPY target/quarkus-app/app/ app/
COPY target/quarkus-app/quarkus-run.jar ./
EXPOSE 8080
# The operator waits far more than it computes, so it takes the smallest collector and compiler.
ENTRYPOINT ["java", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:MaxRAMPercentage=50", \
  "-XX:+ExitOnOutOfMemoryError", "-XX:-UsePerfData", \
  "--enable-native-access=ALL-UNNAMED", "--sun-misc-unsafe-memory-access=allow", \
  "-jar", "/opt/wordmill/quarkus-run.jar"]
