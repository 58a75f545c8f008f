package io.wordmill.engine.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Random;

/**
 * The input on which AOT caches are trained. A cache keeps the compiler's profiles, and a loop that
 * was not hot in training is compiled late, so this has enough of every shape of word.
 */
public final class TrainingText {
  private static final int WORDS_PER_SHAPE = 500_000;
  private static final int VOCABULARY = 1_000_000;

  private TrainingText() {}

  public static byte[] generate() {
    Random random = new Random(0);
    StringBuilder text = new StringBuilder();
    for (String prefix : new String[] {"", "", "très→long→", "https://example.org/a/long/path/"}) {
      for (int i = 1; i <= WORDS_PER_SHAPE; i++) {
        // Zipf's law: a few frequent words, and a long tail.
        int rank = (int) Math.pow(VOCABULARY, random.nextDouble());
        text.append(prefix.repeat(rank % 3))
            .append(Integer.toString(rank, Character.MAX_RADIX).repeat(1 + rank % 5))
            .append(i % 11 == 0 ? '\n' : ' ');
      }
    }
    return text.toString().getBytes(UTF_8);
  }
}
