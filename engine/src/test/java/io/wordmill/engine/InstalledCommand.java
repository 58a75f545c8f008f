package io.wordmill.engine;

import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.jar.Attributes;
import java.util.jar.Manifest;
import java.util.stream.Stream;

/**
 * The real launcher in a directory of its own, and bash scripts that run it. A subclass adds the
 * jar under test to {@code lib}.
 *
 * @param <R> how a script ended
 */
public abstract class InstalledCommand<R> {
  /** A process inherits an ignored SIGINT, as from a build that runs in the background. */
  public static final String INTERRUPTIBLE = "exec perl -e '$SIG{INT} = q(DEFAULT); exec @ARGV' ";

  protected final Path home;
  protected final Path lib;

  /** Paths are relative to the directory of any module. */
  protected InstalledCommand(Path home, Path jvmOptions) throws IOException {
    this.home = home;
    lib = Files.createDirectories(home.resolve("lib"));
    Path bin = Files.createDirectory(home.resolve("bin"));
    Files.copy(Path.of("../cli/src/main/bin/wordmill"), bin.resolve("wordmill"), COPY_ATTRIBUTES);
    Files.copy(Path.of("../engine/src/main/jvm/aot-cache.bash"), lib.resolve("aot-cache.bash"));
    Files.copy(jvmOptions, lib.resolve(jvmOptions.getFileName()));
    Files.createSymbolicLink(home.resolve("runtime"), Path.of(System.getProperty("java.home")));
  }

  protected static Manifest manifestWith(String classPath) {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest
        .getMainAttributes()
        .put(
            Attributes.Name.CLASS_PATH,
            Stream.of(classPath.split(File.pathSeparator))
                .map(entry -> Path.of(entry).toUri().toString())
                .collect(joining(" ")));
    return manifest;
  }

  protected abstract R ended(int code, String out, String err);

  /** Further variables for every script. */
  protected Map<String, String> variables() {
    return Map.of();
  }

  /** Starts a bash script in the C locale, with {@code wordmill} and the JDK on its PATH. */
  public Process start(Path directory, String script) throws IOException {
    // In a file, the script keeps its letters whatever this JVM's own locale is.
    Path file = Files.writeString(Files.createTempFile(home, "script", ".sh"), script);
    ProcessBuilder bash =
        new ProcessBuilder("bash", "-eo", "pipefail", file.toString())
            .directory(directory.toFile())
            .redirectOutput(home.resolve("stdout").toFile())
            .redirectError(home.resolve("stderr").toFile());
    Map<String, String> environment = bash.environment();
    environment.clear();
    environment.put("LANG", "C");
    environment.put(
        "PATH", "%s/bin:%s/runtime/bin:%s".formatted(home, home, System.getenv("PATH")));
    environment.put("WORDMILL_JAVA_OPTS", "-XX:TieredStopAtLevel=1");
    environment.putAll(variables());
    return bash.start();
  }

  public R await(Process process) throws IOException, InterruptedException {
    try {
      int code = process.waitFor();
      return ended(
          code, Files.readString(home.resolve("stdout")), Files.readString(home.resolve("stderr")));
    } finally {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
    }
  }

  public R run(Path directory, String script) throws IOException, InterruptedException {
    return await(start(directory, script));
  }
}
