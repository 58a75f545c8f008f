package io.wordmill.engine.text;

import static io.wordmill.engine.text.Counting.count;
import static io.wordmill.engine.text.Counting.cut;
import static io.wordmill.engine.text.Counting.plain;
import static io.wordmill.engine.text.Counting.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Storage;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChangedInputTest {
  @TempDir Path directory;

  @Test
  void aFileThatGrowsWhileItIsReadFails() throws IOException {
    Path path = directory.resolve("a.txt");
    FileEntry file = write(path, "a");
    Storage storage =
        new WatchedStorage(
            stream -> {
              try {
                Files.writeString(path, "b", StandardOpenOption.APPEND);
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
              return stream;
            });
    assertChanged("changed", () -> count(storage, plain(), CountSpec.DEFAULT, cut(file, 1), 1));
  }

  @Test
  void aFileRewrittenToTheSameLengthFails() throws IOException {
    FileEntry file = write(directory.resolve("a.txt"), "a");
    Files.setLastModifiedTime(Path.of(file.path()), FileTime.fromMillis(file.modified() + 5_000));
    assertChanged("changed", () -> count(plain(), CountSpec.DEFAULT, file));
  }

  @Test
  void aRemovedFileFails() throws IOException {
    FileEntry file = write(directory.resolve("a.txt"), "a");
    Files.delete(Path.of(file.path()));
    assertChanged("removed", () -> count(plain(), CountSpec.DEFAULT, file));
  }

  @Test
  void aFileWithAWriterIsReportedAsThatAndNotAsDamaged() throws IOException {
    FileEntry file = write(directory.resolve("a.txt.gz"), "");
    Storage storage = new WatchedStorage(stream -> stream, true);
    assertChanged(
        "open for writing", () -> count(storage, plain(), CountSpec.DEFAULT, cut(file, 1), 1));
  }

  private static void assertChanged(String how, ThrowingCallable reading) {
    JobException failure = catchThrowableOfType(JobException.class, reading);
    assertThat(failure).hasMessageContainingAll("a.txt", how);
    assertThat(failure.reason()).isEqualTo(Reason.InputChanged);
  }
}
