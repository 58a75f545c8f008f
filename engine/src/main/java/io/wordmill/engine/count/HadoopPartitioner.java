package io.wordmill.engine.count;

/** Hadoop's {@code HashPartitioner} on {@code Text}. Outputs depend on it, so it never changes. */
final class HadoopPartitioner {
  private HadoopPartitioner() {}

  static int partition(WordArena arena, int reference, int partitions) {
    if (partitions == 1) {
      return 0;
    }
    byte[] page = arena.page(reference);
    int start = WordArena.start(reference);
    int end = start + arena.length(reference);
    int hash = 1;
    for (int i = start; i < end; i++) {
      hash = 31 * hash + page[i];
    }
    return (hash & Integer.MAX_VALUE) % partitions;
  }
}
