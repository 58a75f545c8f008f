package io.wordmill.cli;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/** The real launcher, laid out over the classes under test. */
record Installation(Path home) {
  static Installation in(Path home) throws IOException {
    Path bin = Files.createDirectories(home.resolve("bin"));
    Files.copy(Path.of("src/main/bin/wordmill"), bin.resolve("wordmill"), COPY_ATTRIBUTES);
    Files.createSymbolicLink(home.resolve("runtime"), Path.of(System.getProperty("java.home")));
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest
        .getMainAttributes()
        .put(
            Attributes.Name.CLASS_PATH,
            Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(entry -> Path.of(entry).toUri().toString())
                .collect(joining(" ")));
    Path jar = Files.createDirectory(home.resolve("lib")).resolve("wordmill-cli.jar");
    new JarOutputStream(Files.newOutputStream(jar), manifest).close();
    for (String name : List.of("engine.options", "aot-cache.bash")) {
      Files.copy(Path.of("../engine/src/main/jvm", name), jar.resolveSibling(name));
    }
    return new Installation(home);
  }

  /** Starts a bash script in the C locale, with {@code wordmill} on its PATH. */
  Process start(Path directory, String script) throws IOException {
    // In a file, the script keeps its letters whatever this JVM's own locale is.
    Path file = Files.writeString(Files.createTempFile(home, "script", ".sh"), script);
    ProcessBuilder bash =
        new ProcessBuilder("bash", "-eo", "pipefail", file.toString())
            .directory(directory.toFile())
            .redirectOutput(home.resolve("stdout").toFile())
            .redirectError(home.resolve("stderr").toFile());
    bash.environment().clear();
    bash.environment().put("LANG", "C");
    bash.environment().put("PATH", home.resolve("bin") + ":" + System.getenv("PATH"));
    bash.environment().put("WORDMILL_JAVA_OPTS", "-XX:TieredStopAtLevel=1");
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
}
