package io.wordmill.engine.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.wordmill.engine.NaiveCounter;
import io.wordmill.engine.storage.LocalStorage;
import io.wordmill.spec.Compression;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Input;
import io.wordmill.spec.Json;
import io.wordmill.spec.Output;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds groups, the top of each and sums of outputs to a naive counter. */
class GroupPropertiesTest {
  private static final Comparator<Pair> KEY_ORDER =
      Comparator.comparing(Pair::group, NaiveCounter.BYTE_ORDER)
          .thenComparing(Pair::word, NaiveCounter.BYTE_ORDER);

  record Pair(String group, String word) {
    String key() {
      return group + "\t" + word;
    }
  }

  private Path parent = Path.of("");

  @BeforeProperty
  void makeDirectory() throws IOException {
    parent = Files.createTempDirectory("groups");
  }

  @AfterProperty
  void removeDirectory() throws IOException {
    new LocalStorage().delete(parent.toString());
  }

  /** Characters below the tab make the order of groups differ from the order of lines. */
  @Provide
  Arbitrary<List<Pair>> pairs() {
    return Combinators.combine(
            Arbitraries.strings().withChars("a\0\1,\"中").ofMaxLength(2),
            Arbitraries.strings().withChars("ab\0=é").ofMinLength(1).ofMaxLength(2))
        .as(Pair::new)
        .list()
        .ofMaxSize(300);
  }

  @Provide
  Arbitrary<Output.Format> textFormats() {
    return Arbitraries.of(Output.Format.Tsv, Output.Format.Csv, Output.Format.Jsonl);
  }

  @Property(seed = "1", tries = 25)
  void partsHoldTheTopOfEachGroup(
      @ForAll("pairs") List<Pair> pairs,
      @ForAll @IntRange(min = 1, max = 3) int partitions,
      @ForAll @IntRange(max = 3) int top,
      @ForAll @IntRange(min = 1, max = 2) int minCount,
      @ForAll boolean asTasks)
      throws IOException {
    Site site = grouped(pairs);
    site.partitions = partitions;
    site.top = top == 0 ? null : top;
    site.minCount = minCount;
    site.splitSize = 2000L;
    site.threads = 2;
    List<Map.Entry<Pair, Long>> kept = ranked(pairs, top == 0 ? Integer.MAX_VALUE : top, minCount);

    Counters counters = asTasks ? site.runAll().counters() : site.local().toDirectory();

    assertThat(site.parts()).isEqualTo(parts(kept, partitions));
    assertThat(counters.get(Counter.OUTPUT_WORDS)).isEqualTo(kept.size());
  }

  @Property(seed = "2", tries = 15)
  void outputsOfAnyFormatAddUp(
      @ForAll("pairs") List<Pair> first,
      @ForAll("pairs") List<Pair> second,
      @ForAll("textFormats") Output.Format format,
      @ForAll Compression compression,
      @ForAll @IntRange(min = 1, max = 3) int partitions,
      @ForAll boolean asTasks)
      throws IOException {
    Site one = grouped(first);
    one.partitions = 3;
    one.options =
        spec -> byGroup(spec).with(Output.FORMAT, format).with(Output.COMPRESSION, compression);
    one.runAll();
    Site two = grouped(second);
    two.local().toDirectory();
    Site sum = sumOf(one.output, two.output);
    sum.partitions = partitions;

    Counters counters = asTasks ? sum.runAll().counters() : sum.local().toDirectory();

    List<Pair> both = Stream.concat(first.stream(), second.stream()).toList();
    assertThat(sum.parts()).isEqualTo(parts(ranked(both, Integer.MAX_VALUE, 1), partitions));
    assertThat(counters.get(Counter.WORDS)).isEqualTo(both.size());
    assertThat(counters.values().keySet()).noneMatch(name -> name.contains("Balance"));
  }

  @Test
  void theTopsOfManyGroupsGoToDiskAndComeBackInOrder(@TempDir Path directory) throws IOException {
    parent = directory;
    Random random = new Random(1);
    List<Pair> pairs =
        Stream.generate(() -> new Pair("g" + random.nextInt(20_000), "w" + random.nextInt(4)))
            .limit(80_000)
            .toList();
    Site site = grouped(pairs);
    site.top = 2;
    site.memory = 1 << 20;
    ByteArrayOutputStream out = new ByteArrayOutputStream();

    Counters counters = site.local().toStream(out);

    assertThat(out.toString(UTF_8)).isEqualTo(lines(ranked(pairs, 2, 1).stream()));
    assertThat(counters.get(Counter.SCRATCH_BYTES)).isPositive();
  }

  @Test
  void aChangedOutputIsFoundWhenItsPartsGoToSeveralTasks(@TempDir Path directory)
      throws IOException {
    parent = directory;
    Site earlier = new Site(parent, "a b c d e f");
    earlier.partitions = 2;
    earlier.runAll();
    Files.writeString(earlier.output.resolve("part-r-00001"), "a\t1\n");
    Site sum = sumOf(earlier.output);

    assertThatThrownBy(sum::runAll).hasMessageContaining("do not match its summary");
    assertThat(sum.output).doesNotExist();
  }

  @Test
  void aSumThatTasksHaveMadeKnowsWhatIsInIt(@TempDir Path directory) throws IOException {
    parent = directory;
    Site shard = new Site(parent, "a z");
    shard.local().toDirectory();
    Site sum = sumOf(shard.output);
    sum.runAll();
    Site again = sumOf(sum.output, shard.output);

    assertThatThrownBy(again::runAll).hasMessageContaining("has already been added");
    assertThat(again.output).doesNotExist();
  }

  @Test
  void anOutputOfTheFirstReleaseAddsUp(@TempDir Path directory) throws IOException {
    parent = directory;
    Site shard = new Site(parent, "a z");
    shard.runAll();
    Site sum = sumOf(Path.of("src/test/resources/stored/1/out"), shard.output);

    sum.runAll();

    assertThat(sum.parts())
        .isEqualTo(NaiveCounter.parts(NaiveCounter.count(List.of("a b c a b d a e", "a z")), 1));
  }

  private Site grouped(List<Pair> pairs) throws IOException {
    Site site =
        new Site(
            parent,
            pairs.stream()
                .map(pair -> Json.write(Map.of("g", pair.group(), "text", pair.word())) + "\n")
                .collect(Collectors.joining()));
    site.options = GroupPropertiesTest::byGroup;
    return site;
  }

  private static CountSpec byGroup(CountSpec spec) {
    return spec.with(Input.JSON_FIELD, "text").with(Input.GROUP_BY, "g");
  }

  /** Each part that is not empty is a split of its own. */
  private Site sumOf(Path... outputs) throws IOException {
    Site site = new Site(parent);
    site.paths = Stream.of(outputs).map(Path::toString).toList();
    site.splitSize = 1L;
    site.options = spec -> spec.with(Input.FORMAT, Input.Format.Counts);
    return site;
  }

  /** By group, and the most frequent first within each. */
  private static List<Map.Entry<Pair, Long>> ranked(List<Pair> pairs, int top, long minCount) {
    Map<String, Map<String, Long>> groups = new TreeMap<>(NaiveCounter.BYTE_ORDER);
    for (Pair pair : pairs) {
      groups.computeIfAbsent(pair.group(), _ -> new HashMap<>()).merge(pair.word(), 1L, Long::sum);
    }
    List<Map.Entry<Pair, Long>> kept = new ArrayList<>();
    groups.forEach(
        (group, counts) ->
            NaiveCounter.ranked(counts).stream()
                .filter(word -> word.getValue() >= minCount)
                .limit(top)
                .forEach(
                    word -> kept.add(Map.entry(new Pair(group, word.getKey()), word.getValue()))));
    return kept;
  }

  private static Map<String, String> parts(List<Map.Entry<Pair, Long>> counts, int partitions) {
    Map<String, String> parts = new TreeMap<>();
    for (int partition : IntStream.range(0, partitions).toArray()) {
      parts.put(
          "part-r-%05d".formatted(partition),
          lines(
              counts.stream()
                  .filter(count -> hadoopHash(count.getKey().key()) % partitions == partition)
                  .sorted(Map.Entry.comparingByKey(KEY_ORDER))));
    }
    return parts;
  }

  private static int hadoopHash(String key) {
    return Arrays.hashCode(key.getBytes(UTF_8)) & Integer.MAX_VALUE;
  }

  private static String lines(Stream<Map.Entry<Pair, Long>> counts) {
    return counts
        .map(count -> count.getKey().key() + "\t" + count.getValue() + "\n")
        .collect(Collectors.joining());
  }
}
