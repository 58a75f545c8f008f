package io.wordmill.runtime.training;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;
import java.util.Random;

/**
 * The input on which AOT caches are trained. A cache keeps the compiler's profiles, and a loop that
 * was not hot in training is compiled late, so this has enough of every shape of word.
 */
public final class TrainingText {
  private static final int WORDS_PER_STRETCH = 500_000;
  private static final int VOCABULARY = 1_000_000;

  /** What the words of each stretch start with. The first half of the text is ASCII. */
  private static final List<String> PREFIXES =
      List.of("", "", "très→long→", "https://example.org/a/long/path/");

  private TrainingText() {}

  /** Closes the stream. */
  public static void writeTo(OutputStream file) throws IOException {
    Random random = new Random(0);
    try (Writer text = new BufferedWriter(new OutputStreamWriter(file, UTF_8))) {
      for (String prefix : PREFIXES) {
        for (int i = 0; i < WORDS_PER_STRETCH; i++) {
          // Zipf's law: a few frequent words, and a long tail.
          int rank = (int) Math.pow(VOCABULARY, random.nextDouble());
          text.append(prefix.repeat(rank % 3))
              .append(Integer.toString(rank, Character.MAX_RADIX).repeat(1 + rank % 5))
              .append(separator(random));
        }
      }
    }
  }

  /** Lines have any length, and some are blank. */
  private static String separator(Random random) {
    int draw = random.nextInt(64);
    return draw == 0 ? "\n\n" : draw < 8 ? "\n" : " ";
  }
}
