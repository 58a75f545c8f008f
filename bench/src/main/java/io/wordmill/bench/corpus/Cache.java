package io.wordmill.bench.corpus;

import static java.util.Objects.requireNonNullElse;

import io.wordmill.bench.measure.Shell;
import io.wordmill.engine.storage.LocalStorage;
import io.wordmill.engine.storage.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Files and directories that are made once. An entry appears whole or not at all. */
public record Cache(Path directory) {
  /** Creates a file or a directory at a path where there is nothing yet. */
  @FunctionalInterface
  public interface Maker {
    void make(Path path) throws IOException;
  }

  public static Cache fromEnvironment() throws IOException {
    String usual = System.getProperty("user.home") + "/.cache/wordmill-bench";
    Path directory = Path.of(requireNonNullElse(System.getenv("WORDMILL_BENCH_CACHE"), usual));
    return new Cache(Files.createDirectories(directory).toRealPath());
  }

  public Path get(String name, Maker maker) throws IOException {
    Path entry = directory.resolve(name);
    if (!Files.exists(entry)) {
      System.err.println("Making " + entry);
      Storage disk = new LocalStorage();
      Path draft = Files.createTempDirectory(directory, "draft").resolve(name);
      try {
        maker.make(draft);
        disk.tree(entry.toString()).orElseThrow().rename(draft.toString(), entry.toString());
      } finally {
        disk.delete(String.valueOf(draft.getParent()));
      }
    }
    return entry;
  }

  /** A Debian package's files, among them its authors and licence in usr/share/doc. */
  public Path debianPackage(String name) throws IOException {
    String unpack = "cd \"${2%/*}\"; apt-get download \"$1\"; dpkg-deb --extract ./*.deb \"$2\"";
    return get(name, path -> Shell.run(Shell.bash(unpack, name, path)));
  }
}
