package io.wordmill.cli.show;

import com.sun.management.UnixOperatingSystemMXBean;
import io.wordmill.engine.merge.WordCount;
import io.wordmill.engine.output.PartReader;
import io.wordmill.engine.sort.MergeCursor;
import java.io.Closeable;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.Stream;

/** Merges sorted part files as a stream. Very many are first merged in groups, on local disk. */
final class PartMerger implements Closeable {
  /** Each has buffers, and a decompressor of up to a few MB. */
  private static final int MOST_PARTS_AT_ONCE = 100;

  /** So few need no look at the limit on open files. */
  private static final int FEW_PARTS = 4;

  private static final long MAX_GARBAGE_BYTES = 64 << 20;

  /** A sorted file that is not open yet. */
  @FunctionalInterface
  interface Part {
    PartReader open() throws IOException;
  }

  /** Takes words in byte order. */
  @FunctionalInterface
  interface Listener {
    void accept(WordCount word) throws IOException;
  }

  private record Head(WordCount word, PartReader reader) {}

  private final List<Closeable> opened = new ArrayList<>();

  private PartMerger() {}

  static void merge(List<Part> parts, Listener listener) throws IOException {
    int atOnce = parts.size() <= FEW_PARTS ? FEW_PARTS : partsAtOnce();
    if (parts.size() <= atOnce) {
      mergeAtOnce(parts, listener);
      return;
    }
    try (ScratchParts scratch = new ScratchParts()) {
      Deque<Part> left = new ArrayDeque<>(parts);
      while (left.size() > atOnce) {
        // The last group is only as large as it must be, which spares the scratch file.
        int size = Math.min(atOnce, left.size() - atOnce + 1);
        left.addLast(scratch.merge(Stream.generate(left::removeFirst).limit(size).toList()));
        collectBuffers();
      }
      mergeAtOnce(List.copyOf(left), listener);
    }
  }

  static void mergeAtOnce(List<Part> parts, Listener listener) throws IOException {
    try (PartMerger merger = new PartMerger()) {
      merger.run(parts, listener);
    }
  }

  @Override
  public void close() throws IOException {
    for (Closeable file : opened) {
      file.close();
    }
  }

  /** Leaves most descriptors to the JVM, which opens jars as it needs them. */
  private static int partsAtOnce() {
    return ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean system
        ? Math.clamp(
            (system.getMaxFileDescriptorCount() - system.getOpenFileDescriptorCount()) / 4,
            FEW_PARTS,
            MOST_PARTS_AT_ONCE)
        : MOST_PARTS_AT_ONCE;
  }

  /**
   * A group's buffers outlive the young generation, and the serial collector would rather grow the
   * old one, by gigabytes, than collect it.
   */
  private static void collectBuffers() {
    Runtime heap = Runtime.getRuntime();
    if (heap.totalMemory() - heap.freeMemory() > MAX_GARBAGE_BYTES) {
      System.gc();
    }
  }

  private void run(List<Part> parts, Listener listener) throws IOException {
    PriorityQueue<Head> heads = new PriorityQueue<>((a, b) -> compare(a.word(), b.word()));
    for (Part part : parts) {
      PartReader reader = part.open();
      opened.add(reader);
      WordCount first = reader.next();
      if (first != null) {
        heads.add(new Head(first, reader));
      }
    }
    while (!heads.isEmpty()) {
      WordCount word = take(heads);
      // Under a partitioner of its own, a Hadoop job may put one word in several parts.
      while (!heads.isEmpty() && compare(heads.element().word(), word) == 0) {
        word = new WordCount(word.word(), MergeCursor.sum(word.count(), take(heads).count()));
      }
      listener.accept(word);
    }
  }

  private static WordCount take(PriorityQueue<Head> heads) throws IOException {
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

  private static int compare(WordCount a, WordCount b) {
    return Arrays.compareUnsigned(a.word(), b.word());
  }
}
