package io.wordmill.engine.count;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import com.sun.management.UnixOperatingSystemMXBean;
import io.wordmill.engine.NaiveCounter;
import io.wordmill.engine.base.Bytes;
import io.wordmill.engine.base.Parallel;
import io.wordmill.engine.sort.HadoopPartitioner;
import io.wordmill.engine.sort.SegmentSet;
import io.wordmill.engine.sort.SegmentSpace;
import io.wordmill.engine.sort.Slice;
import io.wordmill.engine.sort.SortedWords;
import io.wordmill.engine.sort.WordCursor;
import io.wordmill.engine.text.WordFold;
import io.wordmill.engine.text.WordSink;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WordCounterTest {
  private static final long ROOMY = 64 << 20;
  private static final String LONG_WORD = "a-word-of-more-than-fifteen-bytes";

  @TempDir Path scratch;
  private SegmentSpace space;
  private SegmentSet segments;

  @AfterEach
  void closeRuns() throws IOException {
    segments.close();
  }

  @ParameterizedTest
  @ValueSource(longs = {0, ROOMY})
  void countsPast32BitsAndBelowZeroAreExact(long budget) throws IOException {
    WordCounter counter = counter(budget);
    for (int i = 0; i < 3; i++) {
      add(counter, "", 3_000_000_000L);
      add(counter, LONG_WORD, 1L << 40);
      add(counter, "negative", -2);
      add(counter, "zero", 0);
    }

    assertThat(counter.finish()).isEqualTo(9_000_000_000L + (3L << 40) - 6);
    assertThat(merged(counter))
        .containsExactly(
            entry("", 9_000_000_000L),
            entry(LONG_WORD, 3L << 40),
            entry("negative", -6L),
            entry("zero", 0L));
  }

  @ParameterizedTest
  @ValueSource(longs = {0, ROOMY})
  void aCountPast64BitsIsRefused(long budget) {
    WordCounter counter = counter(budget);

    assertThatThrownBy(
            () -> {
              add(counter, "a", Long.MAX_VALUE);
              add(counter, "a", 1);
              counter.finish();
              merged(counter);
            })
        .hasMessageContaining("64 bits");
  }

  @ParameterizedTest
  @ValueSource(longs = {100_000, 4 << 20, ROOMY})
  void manyWordsSurviveGrowthSortingAndMerging(long budget) throws IOException {
    Random random = new Random(budget);
    List<String> prefixes =
        List.of(
            "", "é", "CONFIG_DRIVER_", "https://example.org/a/long/shared/path/", "x".repeat(300));
    List<String> words =
        IntStream.range(0, 120_000)
            .mapToObj(_ -> prefixes.get(random.nextInt(prefixes.size())) + random.nextInt(20_000))
            .toList();

    assertCounts(words, budget);
  }

  @ParameterizedTest
  @ValueSource(longs = {100_000, ROOMY})
  void shortWordsThatEvictEachOtherKeepTheirCounts(long budget) throws IOException {
    Random random = new Random(budget);
    List<String> words =
        IntStream.range(0, 200_000)
            .mapToObj(
                i ->
                    i % 9 == 0
                        ? "\0".repeat(random.nextInt(17))
                        : Integer.toString((int) Math.pow(1_000_000, random.nextDouble())))
            .toList();

    assertCounts(words, budget);
  }

  @ParameterizedTest
  @CsvSource({"2, 300000", "3, 67108864", "7, 2000000", "32, 2000000", "70, 67108864"})
  void threadsThatShareShardsLoseNoWord(int threads, long budget) throws IOException {
    var _ = counter(budget);
    WordCounter counter = WordCounter.of(target(), threads, budget);
    List<String> words = skewedWords(threads, 200_000);

    Parallel.run(
        2,
        task -> {
          if (task == 0) {
            addOnThreads(counter, words);
          } else {
            counter.shrinkTo(budget / 2);
          }
        });

    assertThat(counter.finish()).isEqualTo(words.size());
    assertThat(merged(counter)).isEqualTo(List.copyOf(NaiveCounter.count(words).entrySet()));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 32})
  void aWordIsSortedOnceHoweverManyThreadsMeetIt(int threads) throws IOException {
    var _ = counter(ROOMY);
    LongAdder sorted = new LongAdder();
    WordCounter counter =
        ShardedCounter.draining(() -> (_, _, size) -> sorted.add(size), threads, ROOMY);
    List<String> words = skewedWords(1, 100_000);

    addOnThreads(counter, words);
    counter.finish();

    assertThat(sorted.sum()).isEqualTo(new HashSet<>(words).size());
  }

  @ParameterizedTest
  @CsvSource({"1, 100000", "1, 67108864", "3, 67108864"})
  void wordsOfEveryWidthKeepTheirCountsAsTheTextChanges(int threads, long budget)
      throws IOException {
    Random random = new Random(threads + budget);
    List<String> words = new ArrayList<>();
    for (int longest : new int[] {40, 17, 32, 12, 70, 36}) {
      for (int i = 0; i < 40 * WordSink.BATCH_WORDS; i++) {
        // A key is padded with zeros and ends in a length, so these words are made of both.
        char[] word = new char[(int) (longest * Math.sqrt(random.nextDouble()))];
        for (int changes = random.nextInt(3); changes > 0 && word.length > 0; changes--) {
          word[random.nextInt(word.length)] = (char) (15 + random.nextInt(18));
        }
        words.add(new String(word));
      }
    }
    var _ = counter(budget);
    WordCounter counter = WordCounter.of(target(), threads, budget);

    addOnThreads(counter, words);

    assertFinishesWith(counter, words);
  }

  /** With a word that is frequent the cache is filled again, and without one it is left out. */
  @ParameterizedTest
  @ValueSource(ints = {8, 700_000})
  void longWordsKeepTheirCountsWhenTheirCacheIsReset(int period) throws IOException {
    List<String> words =
        IntStream.range(0, 700_000)
            .mapToObj(i -> LONG_WORD + (i % period == 0 ? 0 : i % 100_003))
            .toList();
    WordCounter counter = counter(ROOMY);

    addInBatches(counter, words);

    assertThat(counter.finish()).isEqualTo(words.size());
    assertThat(merged(counter)).isEqualTo(List.copyOf(NaiveCounter.count(words).entrySet()));
  }

  @ParameterizedTest
  @CsvSource({"67108864, true", "200000, false"})
  void onlyFinalCountsAreFiltered(long budget, boolean areFinal) throws IOException {
    var _ = counter(budget);
    WordFilter frequent = (_, _, _, count) -> count >= 10;
    WordCounter counter =
        WordCounter.of(
            new WordCounter.Target(segments, HadoopPartitioner.SINGLE, () -> frequent), 2, budget);
    List<String> words = skewedWords(1, 100_000);

    addOnThreads(counter, words);
    counter.finish();

    assertThat(merged(counter))
        .isEqualTo(
            NaiveCounter.count(words).entrySet().stream()
                .filter(word -> !areFinal || word.getValue() >= 10)
                .toList());
  }

  @Test
  void aBatchCannotPushACountPast64Bits() {
    WordCounter counter = counter(ROOMY);
    add(counter, "a", Long.MAX_VALUE);
    addInBatches(counter, List.of("a"));

    assertThatThrownBy(counter::finish).hasMessageContaining("64 bits");
  }

  @Test
  void recentWordsAreDrainedWithinTheBudget() throws IOException {
    var _ = counter(ROOMY);
    List<Integer> sizes = new ArrayList<>();
    WordCounter counter =
        ShardedCounter.draining(() -> (_, _, size) -> sizes.add(size), 1, 100_000);
    addInBatches(counter, IntStream.range(0, 50_000).mapToObj(Integer::toString).toList());
    counter.finish();

    assertThat(sizes).allMatch(size -> size < 2 * WordSink.BATCH_WORDS);
    assertThat(sizes.stream().mapToInt(size -> size).sum()).isEqualTo(50_000);
  }

  @Test
  void aShortRecordMayEndAPageOfLongOnes() throws IOException {
    String fillsPage =
        "p".repeat(WordArena.PAGE_BYTES - WordArena.recordBytes(16) - WordArena.HEADER_BYTES);

    assertCounts(List.of(fillsPage, "s".repeat(16), "a", "b"), ROOMY);
  }

  @ParameterizedTest
  @ValueSource(longs = {4 << 20, ROOMY})
  void wordsThatArePrefixesOfEachOtherSortAtAnyDepth(long budget) throws IOException {
    List<String> words = new ArrayList<>(IntStream.range(1, 5_000).mapToObj("\0"::repeat).toList());
    Collections.shuffle(words, new Random(1));

    assertCounts(words, budget);
  }

  @Test
  void wordsLargerThanAPageAndABlockAreKeptWhole() throws IOException {
    String huge = "h".repeat(3 << 20);

    assertCounts(List.of("a", huge + "b", huge, "z", huge + "a", huge, "h", huge + "b"), 4 << 20);
  }

  @Test
  void aFoldMergesAndDropsWords() throws IOException {
    var _ = counter(ROOMY);
    WordFold fold =
        new WordFold() {
          @Override
          public List<byte[]> rewrite(byte[] word) {
            return Stream.of(new String(word, UTF_8).toLowerCase(Locale.ROOT).split("-"))
                .map(part -> part.getBytes(UTF_8))
                .toList();
          }

          @Override
          public boolean isStopWord(byte[] text, int start, int end) {
            return end - start == 1;
          }
        };
    WordCounter counter = WordCounter.folding(fold, target(), 1, ROOMY);
    List.of("Cat", "a", "cat", "CAT-a-dog", "a", "-").forEach(word -> add(counter, word, 1));

    assertThat(counter.finish()).isEqualTo(4);
    assertThat(counter.stopWords()).isEqualTo(3);
    assertThat(merged(counter)).containsExactly(entry("cat", 3L), entry("dog", 1L));
  }

  @Test
  void fiveThousandRunsOnDiskKeepFewFilesOpenAndLeaveNone() throws IOException {
    UnixOperatingSystemMXBean system =
        (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    long openBefore = system.getOpenFileDescriptorCount();
    WordCounter counter = counter(0);
    for (int i = 0; i < 5_000; i++) {
      add(counter, "w" + i % 2, 1);
      ((ThreadCounter) counter.sinks().getFirst()).flush();
      if (i % 63 == 0) {
        assertThat(system.getOpenFileDescriptorCount() - openBefore).isLessThan(150);
      }
    }
    counter.finish();

    assertThat(merged(counter)).containsExactly(entry("w0", 2_500L), entry("w1", 2_500L));
    assertThat(space.scratchBytes()).isPositive();
    assertThat(scratch).isEmptyDirectory();
  }

  @Test
  void manyRunsThatMoveToDiskKeepFewFilesOpen() throws IOException {
    UnixOperatingSystemMXBean system =
        (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    long openBefore = system.getOpenFileDescriptorCount();
    var _ = counter(2 * ROOMY);
    WordCounter counter = WordCounter.of(target(), 1, 0);
    for (int i = 0; i < 300; i++) {
      add(counter, "w", 1);
      ((ThreadCounter) counter.sinks().getFirst()).flush();
    }

    segments.shrinkTo(0);

    assertThat(system.getOpenFileDescriptorCount() - openBefore).isLessThan(150);
    counter.finish();
    assertThat(merged(counter)).containsExactly(entry("w", 300L));
  }

  @ParameterizedTest
  @CsvSource({"20000, true", "10000000, false"})
  void aTableGrowsOnlyForWordsThatComeBack(int vocabulary, boolean grows) throws IOException {
    var _ = counter(ROOMY);
    SortingDrain drain = new SortingDrain(segments, HadoopPartitioner.SINGLE);
    List<Integer> sizes = new ArrayList<>();
    WordCounter counter =
        new ShardedCounter(
            1,
            ROOMY,
            1_000_000,
            () ->
                (arena, references, size) -> {
                  sizes.add(size);
                  drain.accept(arena, references, size);
                },
            null);
    List<String> words =
        new Random(1).ints(100_000, 0, vocabulary).mapToObj(Integer::toString).toList();
    words.forEach(word -> add(counter, word, 1));
    counter.finish();

    assertThat(Collections.max(sizes) > 15_000).isEqualTo(grows);
    assertThat(read(segments)).isEqualTo(List.copyOf(NaiveCounter.count(words).entrySet()));
  }

  @Test
  void runsThatFitInMemoryTouchNoDisk() throws IOException {
    var _ = counter(ROOMY);
    WordCounter counter = WordCounter.of(target(), 1, 0);
    List<String> words = List.of("a", "b", "a");
    addInBatches(counter, words);

    assertFinishesWith(counter, words);
    assertThat(segments.bytes()).isPositive();
    assertThat(space.scratchBytes()).isZero();
  }

  /** Half of the words go in by batches, and half one at a time. */
  private void assertCounts(List<String> words, long budget) throws IOException {
    WordCounter counter = counter(budget);
    addInBatches(counter, words.subList(0, words.size() / 2));
    words.subList(words.size() / 2, words.size()).forEach(word -> add(counter, word, 1));

    assertFinishesWith(counter, words);
  }

  /** With so few hits the cache is bypassed, and after eight million words it is used again. */
  @Test
  void longWordsStayExactWhileTheirCacheIsBypassedAndAfterwards() throws IOException {
    List<String> words = IntStream.range(100_000, 170_000).mapToObj(i -> LONG_WORD + i).toList();
    long rounds = 140;
    WordCounter counter = counter(ROOMY);

    for (int round = 0; round < rounds; round++) {
      addInBatches(counter, words);
    }

    assertThat(counter.finish()).isEqualTo(rounds * words.size());
    assertThat(merged(counter))
        .isEqualTo(words.stream().map(word -> Map.entry(word, rounds)).toList());
  }

  private void assertFinishesWith(WordCounter counter, List<String> words) throws IOException {
    Map<String, Long> expected = new TreeMap<>(NaiveCounter.BYTE_ORDER);
    words.forEach(word -> expected.merge(word, 1L, Long::sum));
    assertThat(counter.finish()).isEqualTo(words.size());
    assertThat(merged(counter)).isEqualTo(List.copyOf(expected.entrySet()));
  }

  private static void addInBatches(WordCounter counter, List<String> words) {
    addInBatches(counter.sinks().getFirst(), words);
  }

  private static void addInBatches(WordSink sink, List<String> words) {
    for (var batch : words.stream().gather(Gatherers.windowFixed(WordSink.BATCH_WORDS)).toList()) {
      ByteArrayOutputStream text = new ByteArrayOutputStream();
      int[] bounds = new int[2 * batch.size()];
      for (int i = 0; i < batch.size(); i++) {
        bounds[2 * i] = text.size();
        text.writeBytes(batch.get(i).getBytes(UTF_8));
        bounds[2 * i + 1] = text.size();
      }
      text.writeBytes("?".repeat(Bytes.PADDING).getBytes(UTF_8));
      sink.addAll(text.toByteArray(), bounds, batch.size());
    }
  }

  private WordCounter counter(long budget) {
    space = new SegmentSpace(budget, scratch, () -> {});
    segments = new SegmentSet(space);
    return WordCounter.of(target(), 1, budget);
  }

  private WordCounter.Target target() {
    return new WordCounter.Target(segments, HadoopPartitioner.SINGLE, null);
  }

  /** Short, long and very long words, a few of them frequent. */
  private static List<String> skewedWords(int seed, int count) {
    Random random = new Random(seed);
    return IntStream.range(0, count)
        .map(_ -> (int) Math.pow(100_000, random.nextDouble()))
        .mapToObj(
            rank -> (rank % 997 == 0 ? LONG_WORD.repeat(200) : LONG_WORD.repeat(rank % 3)) + rank)
        .toList();
  }

  private static void addOnThreads(WordCounter counter, List<String> words) throws IOException {
    int threads = counter.sinks().size();
    Parallel.run(
        threads,
        thread ->
            addInBatches(
                counter.sinks().get(thread),
                words.subList(
                    words.size() * thread / threads, words.size() * (thread + 1) / threads)));
  }

  private static void add(WordCounter counter, String word, long amount) {
    byte[] bytes = word.getBytes(UTF_8);
    counter
        .sinks()
        .getFirst()
        .add(Arrays.copyOf(bytes, bytes.length + Bytes.PADDING), 0, bytes.length, amount);
  }

  private static List<Map.Entry<String, Long>> merged(WordCounter counter) throws IOException {
    return read(counter.words());
  }

  private static List<Map.Entry<String, Long>> read(SortedWords sorted) throws IOException {
    List<Map.Entry<String, Long>> words = new ArrayList<>();
    for (Slice slice : sorted.slices()) {
      WordCursor cursor = slice.open();
      while (cursor.next()) {
        words.add(Map.entry(new String(cursor.word(), 0, cursor.length(), UTF_8), cursor.count()));
      }
    }
    return words;
  }
}
