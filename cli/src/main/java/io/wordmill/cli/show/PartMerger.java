package io.wordmill.cli.show;

import com.sun.management.UnixOperatingSystemMXBean;
import io.wordmill.engine.merge.WordCount;
import io.wordmill.engine.output.ColumnarFormat;
import io.wordmill.engine.output.PartFormat;
import io.wordmill.engine.output.PartReader;
import io.wordmill.engine.output.PartWriter;
import io.wordmill.engine.output.RecordReader;
import io.wordmill.engine.sort.MergeCursor;
import io.wordmill.engine.sort.ScratchFile;
import io.wordmill.spec.Output;
import java.io.Closeable;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Merges sorted part files as a stream. Very many are first merged in batches, on local disk. */
final class PartMerger implements Closeable {
  /** Each has buffers, and a decompressor of up to a few MB. */
  private static final int MAX_OPEN_PARTS = 100;

  /** This many are opened without checking the limit on open files. */
  private static final int FEW_PARTS = 4;

  private static final long MAX_GARBAGE_BYTES = 64 << 20;

  /** Carries any bytes, so a grouped key is written as if it were one word. */
  private static final PartFormat SCRATCH_FORMAT =
      PartFormat.uncompressed(Output.Format.Csv, false, ColumnarFormat.NONE);

  /** A sorted file that is not open yet. */
  @FunctionalInterface
  interface Part {
    PartReader open() throws IOException;
  }

  private record Head(WordCount word, PartReader reader) {}

  private final List<Closeable> opened = new ArrayList<>();
  private final PriorityQueue<Head> heads =
      new PriorityQueue<>((a, b) -> compare(a.word(), b.word()));

  /** Call once, before {@link #next}. */
  void open(List<Part> parts) throws IOException {
    int atOnce = parts.size() <= FEW_PARTS ? FEW_PARTS : partsAtOnce();
    openAll(parts.size() <= atOnce ? parts : mergeDownTo(atOnce, parts));
  }

  /** The next word in byte order, or null after the last. */
  @Nullable WordCount next() throws IOException {
    if (heads.isEmpty()) {
      return null;
    }
    WordCount word = take();
    // Under a partitioner of its own, a Hadoop job may put one word in several parts.
    while (!heads.isEmpty() && compare(heads.element().word(), word) == 0) {
      word = new WordCount(word.word(), MergeCursor.sum(word.count(), take().count()));
    }
    return word;
  }

  @Override
  public void close() throws IOException {
    for (Closeable file : opened) {
      file.close();
    }
  }

  static int compare(WordCount a, WordCount b) {
    return Arrays.compareUnsigned(a.word(), b.word());
  }

  private void openAll(List<Part> parts) throws IOException {
    for (Part part : parts) {
      PartReader reader = part.open();
      opened.add(reader);
      WordCount first = reader.next();
      if (first != null) {
        heads.add(new Head(first, reader));
      }
    }
  }

  /** The merged batches share a scratch file, and so one descriptor. */
  private List<Part> mergeDownTo(int atOnce, List<Part> parts) throws IOException {
    ScratchFile scratch = new ScratchFile(Path.of(System.getProperty("java.io.tmpdir")));
    opened.add(scratch);
    Deque<Part> left = new ArrayDeque<>(parts);
    while (left.size() > atOnce) {
      // The last batch is only as large as it must be, which keeps the scratch file small.
      int size = Math.min(atOnce, left.size() - atOnce + 1);
      left.addLast(mergeInto(scratch, Stream.generate(left::removeFirst).limit(size).toList()));
      collectBuffers();
    }
    return List.copyOf(left);
  }

  private static Part mergeInto(ScratchFile scratch, List<Part> batch) throws IOException {
    long start = scratch.size();
    try (PartMerger merger = new PartMerger();
        PartWriter writer = new PartWriter(SCRATCH_FORMAT, 1, 0, _ -> scratch.appending())) {
      merger.openAll(batch);
      writer.write(
          visitor -> {
            for (WordCount word = merger.next(); word != null; word = merger.next()) {
              visitor.accept(word);
            }
          });
    }
    long end = scratch.size();
    return () ->
        new RecordReader(SCRATCH_FORMAT.text(), scratch.reading(start, end), "a scratch file");
  }

  /** Leaves most descriptors to the JVM, which opens jars as it needs them. */
  private static int partsAtOnce() {
    return ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean system
        ? Math.clamp(
            (system.getMaxFileDescriptorCount() - system.getOpenFileDescriptorCount()) / 4,
            FEW_PARTS,
            MAX_OPEN_PARTS)
        : MAX_OPEN_PARTS;
  }

  /**
   * A batch's buffers outlive the young generation, and the serial collector grows the old one by
   * gigabytes before it collects it.
   */
  private static void collectBuffers() {
    Runtime heap = Runtime.getRuntime();
    if (heap.totalMemory() - heap.freeMemory() > MAX_GARBAGE_BYTES) {
      System.gc();
    }
  }

  private WordCount take() throws IOException {
    Head head = heads.remove();
    WordCount next = head.reader().next();
    if (next != null) {
      if (compare(next, head.word()) < 0) {
        throw head.reader().damaged("is out of order: a word count's parts are sorted by word");
      }
      heads.add(new Head(next, head.reader()));
    }
    return head.word();
  }
}
