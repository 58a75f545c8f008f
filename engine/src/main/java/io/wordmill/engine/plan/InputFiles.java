package io.wordmill.engine.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.wordmill.engine.sort.ExternalSorter;
import io.wordmill.engine.sort.HadoopPartitioner;
import io.wordmill.engine.sort.SegmentSet;
import io.wordmill.engine.sort.SegmentSpace;
import io.wordmill.engine.sort.Slice;
import io.wordmill.engine.sort.WordCursor;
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
 * <p>Millions of paths are sorted, prefix-compressed and kept within a budget as one key each: its
 * real path, NUL, the path of the link to it if any, its length and its time.
 */
public final class InputFiles implements Closeable {
  private static final long SORT_BYTES = 16 << 20;
  private static final int NUMBER_BYTES = 2 * Long.BYTES;

  /** Takes each file in turn. */
  @FunctionalInterface
  public interface Visitor {
    void accept(FileEntry file) throws IOException;
  }

  /** Gives a file the length that the job is to read of it. */
  @FunctionalInterface
  public interface Extent {
    FileEntry of(FileEntry file) throws IOException;
  }

  private final SegmentSet segments;
  private int found;
  private SkippedFiles skipped = SkippedFiles.NONE;

  private InputFiles(SegmentSet segments) {
    this.segments = segments;
  }

  public static InputFiles find(
      Storage storage, InputRules rules, Extent extent, int threads, SegmentSpace space)
      throws IOException {
    InputFiles files = new InputFiles(new SegmentSet(space));
    ExternalSorter sorter =
        new ExternalSorter(files.segments, HadoopPartitioner.SINGLE, SORT_BYTES);
    files.skipped =
        new InputWalk(storage, rules, file -> files.add(extent.of(file), sorter), space::heartbeat)
            .walk(threads);
    sorter.flush();
    return files;
  }

  public SkippedFiles skipped() {
    return skipped;
  }

  public void forEach(Visitor visitor) throws IOException {
    String previous = "";
    for (Slice slice : segments.slices()) {
      WordCursor records = slice.open();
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
    segments.close();
  }

  private void add(FileEntry file, ExternalSorter sorter) throws IOException {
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
