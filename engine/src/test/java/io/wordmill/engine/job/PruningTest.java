package io.wordmill.engine.job;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.engine.NaiveCounter;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Output;
import io.wordmill.spec.Tokenizer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A top or a minimum count lets a local job leave words out early. No result may show that. */
class PruningTest {
  private static final int WORDS = 240_000;

  /** Small files, so that how far threads have read ahead does not decide on a second pass. */
  private static final int FILES = 400;

  @TempDir Path directory;

  @ParameterizedTest
  @CsvSource({
    // Everything fits.
    "64, 8,   10,  , false, false",
    "64, 0,   10,  , false, false",
    "64, 8,     , 2, true,  false",
    // Two passes.
    "3,  8,   10,  , false, false",
    "3,  8,     , 2, false, false",
    // The top may need words that occur once, or words change after they are counted.
    "3,  0,   10,  , false, true",
    "3,  8, 9000,  , false, true",
    "3,  8,     , 2, true,  true",
  })
  void wordsThatOccurOnceAreCountedButNotSpilled(
      long mebibytes, int repeatEvery, Integer top, Long minCount, boolean folds, boolean spills)
      throws IOException {
    Random random = new Random(1);
    List<String> words =
        IntStream.range(0, WORDS)
            .mapToLong(
                i ->
                    repeatEvery > 0 && i % repeatEvery == 0
                        ? random.nextInt(4000)
                        : random.nextLong())
            .mapToObj(number -> Long.toUnsignedString(number, 36).repeat(1 + (int) (number & 1)))
            .toList();
    RecordJob job = new RecordJob(directory).with(Output.TOP, top).with(Tokenizer.LOWERCASE, folds);
    if (minCount != null) {
      job.with(Output.MIN_COUNT, minCount);
    }
    for (int file = 0; file < FILES; file++) {
      job.file(
          "in" + file,
          String.join("\n", words.subList(file * WORDS / FILES, (file + 1) * WORDS / FILES)));
    }
    job.memory = mebibytes << 20;

    RecordJob.Result result = job.run(null, 2);

    Map<String, Long> all = NaiveCounter.count(words);
    assertThat(result.counts())
        .isEqualTo(
            all.entrySet().stream()
                .filter(word -> minCount == null || word.getValue() >= minCount)
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(top == null ? WORDS : top)
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue)));
    assertThat(result.counters().get(Counter.WORDS)).isEqualTo(WORDS);
    assertThat(result.counters().get(Counter.DISTINCT_WORDS)).isEqualTo(all.size());
    assertThat(result.counters().get(Counter.SCRATCH_BYTES) > 1 << 20).isEqualTo(spills);
  }
}
