package io.wordmill.engine.sort;

/** Hadoop's {@code HashPartitioner} on {@code Text}. Outputs depend on it, so it never changes. */
public final class HadoopPartitioner {
  private HadoopPartitioner() {}

  public static int partition(byte[] text, int start, int length, int partitions) {
    if (partitions == 1) {
      return 0;
    }
    int hash = 1;
    for (int i = start; i < start + length; i++) {
      hash = 31 * hash + text[i];
    }
    return (hash & Integer.MAX_VALUE) % partitions;
  }
}
