package io.wordmill.engine.count;

/**
 * Chooses {@link WideKey}s while most words are too long for a {@link ShortKey}. They make short
 * words cost more, and those of 16 to 31 bytes much less. One word of each batch has a vote.
 */
final class KeyWidth {
  /** A text whose votes are nearly even seldom changes between the two. */
  private static final int LEAD_TO_CHANGE = 8;

  /** The first batch has more votes, so that the wrong cache is not made and compiled. */
  private static final int FIRST_VOTES = 32;

  private long votes;
  private int leadOfWide;
  private boolean isWide;

  boolean prefersWide(int[] bounds, int words) {
    do {
      // The voter moves on, or it could be the same column of every batch.
      int word = (int) (votes++ % words);
      int vote = bounds[2 * word + 1] - bounds[2 * word] > ShortKey.MAX_LENGTH ? 1 : -1;
      leadOfWide = Math.clamp(leadOfWide + vote, -2 * LEAD_TO_CHANGE, 2 * LEAD_TO_CHANGE);
    } while (votes < FIRST_VOTES);
    isWide = leadOfWide > (isWide ? -LEAD_TO_CHANGE : LEAD_TO_CHANGE);
    return isWide;
  }
}
