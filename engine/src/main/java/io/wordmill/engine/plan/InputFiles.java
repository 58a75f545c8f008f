package io.wordmill.engine.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.wordmill.engine.count.WordCounter;
import io.wordmill.engine.merge.MergeCursor;
import io.wordmill.engine.merge.RunSet;
import io.wordmill.engine.merge.Slice;
import io.wordmill.engine.run.RunSpace;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Storage;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Limits;
import io.wordmill.spec.Reason;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;

/**
 * A job's input files, each once, in the order of their real paths.
 *
 * <p>Millions of paths are sorted, prefix-compressed and kept within a budget by counting each file
 * as a word: its real path, NUL, the path of the link to it if any, its length and its time.
 */
public final class InputFiles implements Closeable {
  private static final long TABLE_BYTES = 16 << 20;
  private static final int NUMBER_BYTES = 2 * Long.BYTES;

  /** Takes each file in turn. */
  @FunctionalInterface
  public interface Visitor {
    void accept(FileEntry file) throws IOException;
  }

  private final RunSet runs;
  private int found;
  private SkippedFiles skipped = SkippedFiles.NONE;

  private InputFiles(RunSet runs) {
    this.runs = runs;
  }

  public static InputFiles find(Storage storage, InputRules rules, int threads, RunSpace space)
      throws IOException {
    InputFiles files = new InputFiles(new RunSet(space));
    WordCounter sorter = WordCounter.of(files.runs, 1, TABLE_BYTES);
    files.skipped =
        new InputWalk(storage, rules, file -> files.add(file, sorter), space::signalLife)
            .walk(threads);
    sorter.finish();
    return files;
  }

  public SkippedFiles skipped() {
    return skipped;
  }

  public void forEach(Visitor visitor) throws IOException {
    String previous = "";
    for (Slice slice : runs.slices()) {
      MergeCursor records = slice.merge();
      while (records.next()) {
        FileEntry file = decode(records.word(), records.length());
        if (!file.realPath().equals(previous)) {
          visitor.accept(file);
        }
        previous = file.realPath();
      }
    }
  }

  @Override
  public void close() throws IOException {
    runs.close();
  }

  private void add(FileEntry file, WordCounter sorter) {
    if (++found > Limits.FILES) {
      throw new JobException(
          Reason.LimitExceeded,
          "the input is past the limit of " + Limits.FILES + " files: count it in several jobs");
    }
    String link = file.path().equals(file.realPath()) ? "" : file.path();
    byte[] paths = (file.realPath() + '\0' + link).getBytes(UTF_8);
    sorter.add(
        ByteBuffer.allocate(paths.length + NUMBER_BYTES)
            .put(paths)
            .putLong(file.length())
            .putLong(file.modified())
            .array(),
        1);
  }

  private static FileEntry decode(byte[] record, int length) {
    String paths = new String(record, 0, length - NUMBER_BYTES, UTF_8);
    int end = paths.indexOf('\0');
    String realPath = paths.substring(0, end);
    String path = end + 1 == paths.length() ? realPath : paths.substring(end + 1);
    ByteBuffer numbers = ByteBuffer.wrap(record, length - NUMBER_BYTES, NUMBER_BYTES);
    return new FileEntry(path, false, numbers.getLong(), numbers.getLong(), realPath);
  }
}
