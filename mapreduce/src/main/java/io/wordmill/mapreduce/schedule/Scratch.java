package io.wordmill.mapreduce.schedule;

import io.wordmill.engine.commit.Leftovers;
import io.wordmill.engine.commit.LocalRuns;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.fs.FileUtil;

/** This process's private directory in TMPDIR, for its jobs' directories and its task JVMs. */
public final class Scratch {
  private static final String PREFIX = "wordmill-jar-";

  private final LocalRuns runs = LocalRuns.here();
  private final Path root;
  private final AtomicInteger names = new AtomicInteger();

  public Scratch() throws IOException {
    Path temporary = Path.of(System.getProperty("java.io.tmpdir")).toAbsolutePath();
    try {
      root =
          Files.createDirectory(
              temporary.resolve(PREFIX + runs.newName()),
              PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } catch (IOException e) {
      throw new IOException("cannot make scratch files in " + temporary + ": set TMPDIR", e);
    }
  }

  /** A path that nothing has yet. */
  public Path newPath(String purpose) {
    return root.resolve(purpose + "-" + names.incrementAndGet());
  }

  /** Deletes what processes of this user left behind when they were killed. */
  public void deleteLeftovers() throws IOException {
    try (DirectoryStream<Path> others = Files.newDirectoryStream(root.getParent(), PREFIX + "*")) {
      for (Path other : others) {
        String run = other.getFileName().toString().substring(PREFIX.length());
        if (runs.ownerOf(run) == Leftovers.Owner.DEAD
            && Files.getOwner(root).equals(Files.getOwner(other, LinkOption.NOFOLLOW_LINKS))) {
          FileUtil.fullyDelete(other.toFile());
        }
      }
    } catch (NoSuchFileException _) {
      // Another run is deleting them too.
    }
  }

  public void delete() {
    FileUtil.fullyDelete(root.toFile());
  }
}
