package io.wordmill.engine.sort;

import java.util.Arrays;

/** A place in the order of segments: just before this word, in this partition. */
public final class Position implements Comparable<Position> {
  /** Positions are kept for every block, so long words are cut. The order still holds. */
  static final int MAX_WORD_BYTES = 256;

  private final int partition;
  private final byte[] word;

  Position(int partition, byte[] word) {
    this.partition = partition;
    this.word = word;
  }

  public static Position startOf(int partition) {
    return new Position(partition, new byte[0]);
  }

  public int partition() {
    return partition;
  }

  @Override
  public int compareTo(Position other) {
    return partition == other.partition
        ? Arrays.compareUnsigned(word, other.word)
        : partition - other.partition;
  }

  boolean isAfter(int wordPartition, byte[] other, int length) {
    return partition == wordPartition
        ? Arrays.compareUnsigned(word, 0, word.length, other, 0, length) > 0
        : partition > wordPartition;
  }
}
