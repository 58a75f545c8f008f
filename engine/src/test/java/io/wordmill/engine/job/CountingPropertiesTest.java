package io.wordmill.engine.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.engine.NaiveCounter;
import io.wordmill.engine.storage.LocalStorage;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;

/** The counts are the naive counter's, however the work is divided. */
class CountingPropertiesTest {
  private static final String[] LETTERS = {
    "a", "b", "c", "\0", "\u000b", "\u007f", "é", "中", "～", "😀"
  };
  private static final String[] SEPARATORS = {" ", " ", "\n", "\r\n", "\t", "\f", "  "};

  private Path parent;

  @BeforeTry
  void makeParent() throws IOException {
    parent = Files.createTempDirectory("wordmill-test");
  }

  @AfterTry
  void removeParent() throws IOException {
    new LocalStorage().delete(parent.toString());
  }

  @Property(tries = 60, seed = "1")
  void theCommandWritesTheNaiveParts(
      @ForAll long seed,
      @ForAll @IntRange(min = 1, max = 4) int threads,
      @ForAll @IntRange(min = 10, max = 26) int memoryBits,
      @ForAll @IntRange(min = 1, max = 40) int partitions)
      throws IOException {
    Random random = new Random(seed);
    List<String> texts = texts(random);
    Site site = site(texts, random, threads, memoryBits, 200);
    site.partitions = partitions;

    Counters counters = site.local().toDirectory();

    assertResult(site, texts, counters);
  }

  @Property(tries = 40, seed = "2")
  void tasksWriteTheNaiveParts(
      @ForAll long seed,
      @ForAll @IntRange(min = 1, max = 4) int threads,
      @ForAll @IntRange(min = 10, max = 26) int memoryBits,
      @ForAll @IntRange(min = 1, max = 5) int partitions)
      throws IOException {
    Random random = new Random(seed);
    List<String> texts = texts(random);
    Site site = site(texts, random, threads, memoryBits, 6);
    site.partitions = partitions;

    Counters counters = site.runAll().counters();

    assertResult(site, texts, counters);
  }

  @Property(tries = 30, seed = "3")
  void aStreamIsOneListInByteOrRankOrder(
      @ForAll long seed,
      @ForAll @IntRange(min = 1, max = 4) int threads,
      @ForAll @IntRange(min = 10, max = 26) int memoryBits)
      throws IOException {
    Random random = new Random(seed);
    List<String> texts = texts(random);
    Site site = site(texts, random, threads, memoryBits, 200);
    site.partitions = 3;
    ByteArrayOutputStream out = new ByteArrayOutputStream();

    site.local().toStream(out);

    Map<String, Long> kept = kept(site, texts);
    String ranked =
        NaiveCounter.ranked(kept).stream()
            .map(entry -> entry.getKey() + "\t" + entry.getValue() + "\n")
            .collect(Collectors.joining());
    assertThat(out.toString(UTF_8))
        .isEqualTo(site.top == null ? NaiveCounter.parts(kept, 1).get("part-r-00000") : ranked);
  }

  @Example
  void aTopThatOutgrowsTheBudgetGoesThroughScratchFiles() throws IOException {
    List<String> texts =
        List.of(
            new Random(4)
                .ints(60_000, 0, 30_000)
                .mapToObj(Integer::toString)
                .collect(Collectors.joining(" ")));
    Site site = new Site(parent, texts.getFirst());
    site.memory = 1 << 18;
    site.top = 1;
    long scratchOfTheCount = site.local().rank((_, _) -> {}).get(Counter.SCRATCH_BYTES);
    site.top = 20_000;

    Counters counters = site.local().toDirectory();

    assertResult(site, texts, counters);
    assertThat(counters.get(Counter.SCRATCH_BYTES)).isGreaterThan(scratchOfTheCount + 200_000);
  }

  private static void assertResult(Site site, List<String> texts, Counters counters)
      throws IOException {
    Map<String, Long> all = NaiveCounter.count(texts);
    Map<String, Long> kept = kept(site, texts);
    assertThat(site.parts()).isEqualTo(NaiveCounter.parts(kept, site.partitions));
    assertThat(counters.get(Counter.WORDS))
        .isEqualTo(all.values().stream().mapToLong(count -> count).sum());
    assertThat(counters.get(Counter.DISTINCT_WORDS)).isEqualTo(all.size());
    assertThat(counters.get(Counter.OUTPUT_WORDS)).isEqualTo(kept.size());
    assertThat(counters.get(Counter.INPUT_FILES)).isEqualTo(texts.size());
    assertThat(counters.get(Counter.INPUT_BYTES)).isEqualTo(bytes(texts));
    assertThat(counters.get(Counter.OUTPUT_BYTES))
        .isEqualTo(bytes(List.copyOf(site.parts().values())));
    assertThat(site.output.resolve("_SUCCESS")).isEmptyFile();
    site.assertNothingIsLeft();
  }

  private static Map<String, Long> kept(Site site, List<String> texts) {
    return NaiveCounter.ranked(NaiveCounter.count(texts)).stream()
        .filter(entry -> entry.getValue() >= site.minCount)
        .limit(site.top == null ? Long.MAX_VALUE : site.top)
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  private Site site(List<String> texts, Random random, int threads, int memoryBits, int mostSplits)
      throws IOException {
    Site site = new Site(parent, texts.toArray(String[]::new));
    site.threads = threads;
    site.memory = 1L << memoryBits;
    site.splitSize =
        random.nextInt(4) == 0 ? null : 1 + bytes(texts) / random.nextInt(1, mostSplits);
    site.minCount = random.nextInt(4) == 0 ? random.nextInt(2, 5) : 1;
    site.top = random.nextInt(4) == 0 ? random.nextInt(1, 300) : null;
    return site;
  }

  private static long bytes(List<String> texts) {
    return texts.stream().mapToLong(text -> text.getBytes(UTF_8).length).sum();
  }

  /** Words grow out of one another, so that they repeat, share long prefixes and are prefixes. */
  private static List<String> texts(Random random) {
    List<String> words = new ArrayList<>(List.of("a", "x".repeat(random.nextInt(1, 400))));
    List<String> texts = new ArrayList<>();
    for (int file = random.nextInt(4); file >= 0; file--) {
      StringBuilder text = new StringBuilder();
      for (int left = random.nextInt(1 << random.nextInt(14)); left > 0; left--) {
        String word = words.get(random.nextInt(words.size()));
        if (random.nextBoolean()) {
          word += LETTERS[random.nextInt(LETTERS.length)].repeat(random.nextInt(1, 4));
          words.add(word);
        }
        text.append(SEPARATORS[random.nextInt(SEPARATORS.length)]).append(word);
      }
      texts.add(text.toString());
    }
    return texts;
  }
}
