package io.wordmill.cli.show;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import io.wordmill.engine.format.RecordFormat;
import io.wordmill.engine.format.RecordReader;
import io.wordmill.engine.merge.MergeCursor;
import io.wordmill.engine.merge.WordCount;
import io.wordmill.spec.Output;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;

/** Merges sorted part files as a stream. Very many are first merged in groups, on local disk. */
final class PartMerger implements Closeable {
  /**
   * The most partitions that a job can have make this many groups, so 200 files are open at most.
   */
  private static final int PARTS_AT_ONCE = 100;

  private static final RecordFormat ANY_WORD = RecordFormat.of(Output.Format.Csv, null);

  /** A sorted file that is not open yet. */
  @FunctionalInterface
  interface Part {
    RecordReader open() throws IOException;
  }

  /** Takes words in byte order. */
  @FunctionalInterface
  interface Listener {
    void accept(WordCount word) throws IOException;
  }

  private record Head(WordCount word, RecordReader reader) {}

  private final List<Closeable> opened = new ArrayList<>();

  private PartMerger() {}

  static void merge(List<Part> parts, Listener listener) throws IOException {
    try (PartMerger merger = new PartMerger()) {
      Deque<Part> left = new ArrayDeque<>(parts);
      while (left.size() > PARTS_AT_ONCE) {
        List<Part> group = new ArrayList<>();
        while (group.size() < PARTS_AT_ONCE) {
          group.add(left.removeFirst());
        }
        left.addLast(merger.mergedOnDisk(group));
      }
      merger.mergeAtOnce(List.copyOf(left), listener);
    }
  }

  @Override
  public void close() throws IOException {
    for (Closeable file : opened) {
      file.close();
    }
  }

  private Part mergedOnDisk(List<Part> group) throws IOException {
    FileChannel file =
        FileChannel.open(Files.createTempFile("wordmill-", ".csv"), READ, WRITE, DELETE_ON_CLOSE);
    opened.add(file);
    Listing listing = new Listing(ANY_WORD, Channels.newOutputStream(file));
    merge(group, listing);
    listing.flush();
    return () -> new RecordReader(ANY_WORD, Channels.newInputStream(file.position(0)), "scratch");
  }

  private void mergeAtOnce(List<Part> parts, Listener listener) throws IOException {
    PriorityQueue<Head> heads = new PriorityQueue<>((a, b) -> compare(a.word(), b.word()));
    for (Part part : parts) {
      RecordReader reader = part.open();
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
