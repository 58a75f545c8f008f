package io.wordmill.mapreduce;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.Manifest;
import java.util.stream.Stream;

/** The real launcher over the classes under test, with only the libraries that it ships with. */
record Installation(Path home) {
  /** How a script ended. */
  record Ran(int code, String out, String err) {
    /** Standard output, of a script that must have succeeded. */
    String results() {
      assertThat(code).as(err).isZero();
      return out;
    }
  }

  static Installation in(Path home) throws IOException {
    Path bin = Files.createDirectories(home.resolve("bin"));
    Path lib = Files.createDirectory(home.resolve("lib"));
    Files.createDirectory(home.resolve("tmp"));
    Files.copy(
        Path.of("../cli/src/main/bin/wordmill"),
        bin.resolve("wordmill"),
        StandardCopyOption.COPY_ATTRIBUTES);
    Files.copy(Path.of("../engine/src/main/jvm/aot-cache.bash"), lib.resolve("aot-cache.bash"));
    Files.copy(Path.of("src/main/jvm/mapreduce.options"), lib.resolve("mapreduce.options"));
    Files.createSymbolicLink(home.resolve("runtime"), Path.of(System.getProperty("java.home")));

    Manifest manifest = new Manifest();
    manifest
        .getMainAttributes()
        .put(
            Attributes.Name.CLASS_PATH,
            Stream.of(libraries().split(File.pathSeparator))
                .map(entry -> Path.of(entry).toUri().toString())
                .collect(joining(" ")));
    TestJobs.pack(
        lib.resolve("wordmill-mapreduce.jar"),
        manifest,
        TestJobs.entries(Path.of("target/classes"), ""));
    return new Installation(home);
  }

  /** The module's runtime class path, which holds LocalJobRunner too. */
  static String libraries() throws IOException {
    return Files.readString(Path.of("target/runtime.classpath")).strip();
  }

  /** The TMPDIR of its scripts. */
  Path temporary() {
    return home.resolve("tmp");
  }

  /**
   * Starts a bash script with {@code wordmill} and the JDK on its PATH. $PROGRAMS is the test jar.
   */
  Process start(Path directory, String script) throws IOException {
    ProcessBuilder bash =
        new ProcessBuilder("bash", "-eo", "pipefail", "-c", script)
            .directory(directory.toFile())
            .redirectOutput(home.resolve("stdout").toFile())
            .redirectError(home.resolve("stderr").toFile());
    Map<String, String> environment = bash.environment();
    environment.clear();
    environment.put(
        "PATH", "%s/bin:%s/runtime/bin:%s".formatted(home, home, System.getenv("PATH")));
    environment.put("TMPDIR", temporary().toString());
    environment.put("PROGRAMS", TestJobs.JAR.toString());
    environment.put("WORDMILL_JAVA_OPTS", "-XX:TieredStopAtLevel=1");
    return bash.start();
  }

  Ran await(Process process) throws IOException, InterruptedException {
    try {
      int code = process.waitFor();
      return new Ran(
          code, Files.readString(home.resolve("stdout")), Files.readString(home.resolve("stderr")));
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }

  Ran run(Path directory, String script) throws IOException, InterruptedException {
    return await(start(directory, script));
  }

  /**
   * Runs {@code JAR MAIN ARGS...}, in a directory of its own for each runner, and returns what it
   * left in {@code out} there. Hadoop's run has the same libraries, but none of this module.
   */
  Map<String, String> outputOf(String framework, Path directory, String script)
      throws IOException, InterruptedException {
    String hadoop =
        """
        hadoop() {
          LC_ALL=C.UTF-8 java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Djava.io.tmpdir="$TMPDIR" \\
            -Dlog4j.configuration='%s' --enable-native-access=ALL-UNNAMED \\
            --sun-misc-unsafe-memory-access=allow -cp '%s':"$HADOOP_CONF_DIR:$HADOOP_CLASSPATH" \\
            org.apache.hadoop.util.RunJar "${@:2}"
        }
        """
            .formatted(Path.of("outside/log4j.properties").toUri(), libraries());
    String wordmill = "hadoop() { wordmill \"$@\"; }\n";
    Path own = Files.createDirectories(directory.resolve(framework));
    var _ = run(own, (framework.equals(TestJobs.HADOOP) ? hadoop : wordmill) + script).results();
    return TestJobs.contents(own.resolve("out"));
  }
}
