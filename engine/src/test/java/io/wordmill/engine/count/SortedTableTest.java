package io.wordmill.engine.count;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.engine.NaiveCounter;
import io.wordmill.engine.base.Bytes;
import io.wordmill.engine.base.Parallel;
import io.wordmill.engine.sort.BlockEncoder;
import io.wordmill.engine.sort.HadoopPartitioner;
import io.wordmill.engine.sort.SegmentSet;
import io.wordmill.engine.sort.SegmentSpace;
import io.wordmill.engine.sort.Slice;
import io.wordmill.engine.sort.SortedWords;
import io.wordmill.engine.sort.WordCursor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SortedTableTest {
  private static final long ROOMY = 256 << 20;
  private static final List<String> PREFIXES =
      List.of("", "\0", "é", " ".repeat(7), " ".repeat(20), "https://example.org/a/shared/path/");

  private record Counted(int partition, String word, long count) {}

  @TempDir Path scratch;

  @ParameterizedTest
  @CsvSource({"1, 1, 80000", "2, 1, 80000", "3, 2, 80000", "2, 500, 80000", "9, 7, 5", "2, 3, 0"})
  void slicesReadOnManyThreadsHoldEveryWordInOrder(int threads, int partitions, int size)
      throws IOException {
    List<String> words = words(size);
    HadoopPartitioner partitioner = partitioner(partitions);
    try (SegmentSet segments = segments(ROOMY)) {
      SortedWords table = count(words, segments, partitioner, threads).words();

      assertThat(read(table)).isEqualTo(expected(words, partitioner));
      assertThat(table.slices()).hasSizeGreaterThanOrEqualTo(size / 20_000);
      assertThat(table.slices().stream().mapToLong(Slice::bytes).sum()).isEqualTo(table.bytes());
      assertThat(segments.bytes()).isZero();
    }
  }

  @Test
  void slicesCanBeEncodedAsASpillIs() throws IOException {
    List<String> words = words(80_000);
    HadoopPartitioner partitioner = partitioner(3);
    try (SegmentSet segments = segments(ROOMY)) {
      SortedWords table = count(words, segments, partitioner, 2).words();
      assertThat(table).isInstanceOf(SortedTable.class);

      segments.add(
          blocks -> {
            BlockEncoder encoder = new BlockEncoder(blocks);
            for (Slice slice : table.slices()) {
              encoder.startPartition(slice.partition());
              for (WordCursor cursor = slice.open(); cursor.next(); ) {
                cursor.encodeTo(encoder);
              }
            }
            encoder.flush();
          });

      assertThat(read(segments)).isEqualTo(expected(words, partitioner));
    }
  }

  @Test
  void aTableTakesTheMemoryOfSegmentsUntilTheyAreClosed() throws IOException {
    List<String> words = IntStream.range(0, 10_000).mapToObj(Integer::toString).toList();
    SegmentSpace roomForOne = new SegmentSpace(1_500_000, scratch, () -> {});
    HadoopPartitioner single = HadoopPartitioner.SINGLE;
    try (SegmentSet first = new SegmentSet(roomForOne);
        SegmentSet second = new SegmentSet(roomForOne)) {
      assertThat(count(words, first, single, 1).words()).isInstanceOf(SortedTable.class);
      assertThat(count(words, second, single, 1).words()).isSameAs(second);
      assertThat(read(second)).isEqualTo(expected(words, single));
    }
    try (SegmentSet third = new SegmentSet(roomForOne)) {
      assertThat(count(words, third, single, 1).words()).isInstanceOf(SortedTable.class);
    }
  }

  @ParameterizedTest
  @CsvSource({"2, 300000", "200, 1"})
  void aHugeWordOrManyThreadsLeaveTheWordsInSegments(int threads, int longest) throws IOException {
    List<String> words = new ArrayList<>(words(80_000));
    words.add("w".repeat(longest));
    try (SegmentSet segments = segments(ROOMY)) {
      assertThat(count(words, segments, HadoopPartitioner.SINGLE, threads).words())
          .isSameAs(segments);
      assertThat(read(segments)).isEqualTo(expected(words, HadoopPartitioner.SINGLE));
    }
  }

  private static List<String> words(int size) {
    Random random = new Random(size);
    return IntStream.range(0, size)
        .mapToObj(_ -> PREFIXES.get(random.nextInt(PREFIXES.size())) + random.nextInt(30_000))
        .toList();
  }

  private static HadoopPartitioner partitioner(int partitions) {
    return new HadoopPartitioner(partitions, false);
  }

  private SegmentSet segments(long budget) {
    return new SegmentSet(new SegmentSpace(budget, scratch, () -> {}));
  }

  private static WordCounter count(
      List<String> words, SegmentSet segments, HadoopPartitioner partitioner, int threads)
      throws IOException {
    WordCounter counter =
        WordCounter.of(new WordCounter.Target(segments, partitioner, null), threads, 4 * ROOMY);
    for (String word : words) {
      byte[] bytes = word.getBytes(UTF_8);
      counter
          .sinks()
          .getFirst()
          .add(Arrays.copyOf(bytes, bytes.length + Bytes.PADDING), 0, bytes.length, 1);
    }
    assertThat(counter.finish()).isEqualTo(words.size());
    return counter;
  }

  /** Starts from the last slice, as none may depend on the one before it. */
  private static List<Counted> read(SortedWords words) throws IOException {
    List<? extends Slice> slices = words.slices().reversed();
    List<List<Counted>> read = new ArrayList<>(Collections.nCopies(slices.size(), List.of()));
    Parallel.forEach(slices.size(), 3, number -> read.set(number, read(slices.get(number))));
    return read.reversed().stream().flatMap(List::stream).toList();
  }

  private static List<Counted> read(Slice slice) throws IOException {
    List<Counted> words = new ArrayList<>();
    for (WordCursor cursor = slice.open(); cursor.next(); ) {
      String word = new String(cursor.word(), 0, cursor.length(), UTF_8);
      words.add(new Counted(slice.partition(), word, cursor.count()));
    }
    return words;
  }

  private static List<Counted> expected(List<String> words, HadoopPartitioner partitioner) {
    List<Counted> counted = new ArrayList<>();
    Map<String, Long> counts = new TreeMap<>(NaiveCounter.BYTE_ORDER);
    words.forEach(word -> counts.merge(word, 1L, Long::sum));
    counts.forEach(
        (word, count) -> {
          byte[] bytes = word.getBytes(UTF_8);
          counted.add(new Counted(partitioner.partitionOf(bytes, 0, bytes.length), word, count));
        });
    counted.sort(Comparator.comparingInt(Counted::partition));
    return counted;
  }
}
