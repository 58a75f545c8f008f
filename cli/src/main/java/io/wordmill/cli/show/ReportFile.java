package io.wordmill.cli.show;

import io.wordmill.cli.terminal.ProcessStreams;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;

/** Stores a report. A write that fails, as on a full disk, leaves what was there before. */
final class ReportFile {
  /** Linux's limit, which also ends a loop of links. */
  private static final int MAX_LINKS = 40;

  private ReportFile() {}

  static boolean isStandardOutput(Path file) throws IOException {
    Path path = file.toAbsolutePath();
    for (int links = 0; links < MAX_LINKS; links++) {
      if (ProcessStreams.isStandardOutput(path.normalize().toString())) {
        return true;
      }
      if (!Files.isSymbolicLink(path)) {
        break;
      }
      path = path.resolveSibling(Files.readSymbolicLink(path));
    }
    return false;
  }

  static void write(Path file, byte[] report) throws IOException {
    if (Files.isRegularFile(file)) {
      replace(file, report);
    } else if (Files.exists(file)) {
      // A pipe or a device.
      Files.write(file, report);
    } else {
      create(file, report);
    }
  }

  private static void create(Path file, byte[] report) throws IOException {
    try {
      Files.write(file, report);
    } catch (IOException e) {
      if (Files.isRegularFile(file)) {
        Files.delete(file.toRealPath());
      }
      throw e;
    }
  }

  /**
   * Writes over the old bytes, which keep their room on the disk and so can be put back. Renaming a
   * new file into place would lose the owner, the ACL and other links.
   */
  private static void replace(Path file, byte[] report) throws IOException {
    try (RandomAccessFile stored = new RandomAccessFile(file.toFile(), "rw")) {
      long oldLength = stored.length();
      byte[] covered = new byte[(int) Math.min(oldLength, report.length)];
      stored.readFully(covered);
      try {
        stored.seek(0);
        stored.write(report);
        // A network file system reports a full disk only now.
        stored.getFD().sync();
      } catch (IOException e) {
        stored.setLength(oldLength);
        stored.seek(0);
        stored.write(covered);
        throw e;
      }
      stored.setLength(report.length);
    }
  }
}
