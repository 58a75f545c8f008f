package io.wordmill.engine.sort;

/**
 * Hadoop's {@code HashPartitioner} on {@code Text}. Outputs depend on it, so it never changes.
 *
 * @param isGrouped whether each key is a {@link GroupKey}, which is hashed as {@code group TAB
 *     word}
 */
public record HadoopPartitioner(int partitions, boolean isGrouped) {
  public static final HadoopPartitioner SINGLE = new HadoopPartitioner(1, false);

  public int partitionOf(byte[] key, int start, int length) {
    if (partitions == 1) {
      return 0;
    }
    int hash = 1;
    int i = start;
    if (isGrouped) {
      for (; key[i] != 0; i++) {
        hash = 31 * hash + (byte) (key[i] - 1);
      }
      hash = 31 * hash + '\t';
      i++;
    }
    for (; i < start + length; i++) {
      hash = 31 * hash + key[i];
    }
    return (hash & Integer.MAX_VALUE) % partitions;
  }
}
