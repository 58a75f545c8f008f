package io.wordmill.mapreduce.sort;

import io.wordmill.mapreduce.shuffle.KeyGroups;

/** A sorted buffer's groups, one partition at a time. Each chunk of values is a group. */
final class SortedKeys extends KeyGroups {
  private final KeyArena arena;
  private final long[] entries;
  private final int count;

  private int partition;
  private int nextIndex;
  private int nextChunk;

  SortedKeys(KeyArena arena, long[] entries, int count) {
    this.arena = arena;
    this.entries = entries;
    this.count = count;
    bytes = arena.bytes();
  }

  /** Moves to a later partition, past whatever a combiner left unread. False if it is empty. */
  boolean startPartition(int number) {
    while (nextIndex < count && arena.partition((int) entries[nextIndex]) < number) {
      nextIndex++;
    }
    partition = number;
    nextChunk = 0;
    return hasNextKey();
  }

  @Override
  public boolean next() {
    if (nextChunk == 0) {
      if (!hasNextKey()) {
        return false;
      }
      int entry = (int) entries[nextIndex++];
      keyStart = arena.keyStart(entry);
      keyLength = arena.keyLength(entry);
      nextChunk = keyStart + keyLength;
    }
    valuesStart = arena.itemsStart(nextChunk);
    valuesEnd = arena.itemsEnd(nextChunk);
    nextChunk = arena.nextChunk(nextChunk);
    return true;
  }

  private boolean hasNextKey() {
    return nextIndex < count && arena.partition((int) entries[nextIndex]) == partition;
  }
}
