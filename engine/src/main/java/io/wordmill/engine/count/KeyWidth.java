package io.wordmill.engine.count;

/**
 * Chooses between {@link ShortKey}s and {@link WideKey}s, from a sample of one word in each batch.
 * Wide keys pay when a third of the words that they hold are too long for a short key.
 */
final class KeyWidth {
  private static final int GAIN = 2;
  private static final int LOSS = 1;

  /** The score must pass zero by this much, so a text near the threshold seldom changes width. */
  private static final int MARGIN = 16;

  /** The first batch gives more samples, so that an unused cache is not allocated or compiled. */
  private static final int FIRST_SAMPLES = 64;

  private long samples;
  private int score;
  private boolean isWide;

  boolean prefersWide(int[] bounds, int words) {
    do {
      // Sample a different position each time, or it could always be the same column.
      int word = (int) (samples++ % words);
      int length = bounds[2 * word + 1] - bounds[2 * word];
      if (length <= WideKey.MAX_LENGTH) {
        score += length > ShortKey.MAX_LENGTH ? GAIN : -LOSS;
        score = Math.clamp(score, -2 * MARGIN, 2 * MARGIN);
      }
    } while (samples < FIRST_SAMPLES);
    isWide = score > (isWide ? -MARGIN : MARGIN);
    return isWide;
  }
}
