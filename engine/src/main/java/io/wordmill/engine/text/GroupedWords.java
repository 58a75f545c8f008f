package io.wordmill.engine.text;

import io.wordmill.engine.base.Bytes;

/** Turns each word into a {@link GroupKey} for each of the current groups. */
final class GroupedWords implements WordSink {
  private static final int BUFFER = 32 << 10;

  private final Groups groups = new Groups();
  private final WordSink sink;
  private final int[] keyBounds = new int[2 * BATCH_WORDS];
  private byte[] keys = new byte[BUFFER];
  private int length;
  private int size;

  GroupedWords(WordSink sink) {
    this.sink = sink;
  }

  Groups groups() {
    return groups;
  }

  @Override
  public void addAll(byte[] text, int[] bounds, int words) {
    for (int group = 0; group < groups.size(); group++) {
      addAll(groups.prefixes(), groups.start(group), groups.length(group), text, bounds, words);
    }
  }

  @Override
  public void add(byte[] text, int start, int end, long amount) {
    for (long i = 0; i < amount; i++) {
      addAll(text, new int[] {start, end}, 1);
    }
  }

  void flush() {
    if (size > 0) {
      sink.addAll(keys, keyBounds, size / 2);
    }
    size = 0;
    length = 0;
  }

  private void addAll(
      byte[] prefixes, int prefixStart, int prefixLength, byte[] text, int[] bounds, int words) {
    for (int i = 0; i < words; i++) {
      int start = bounds[2 * i];
      int wordLength = bounds[2 * i + 1] - start;
      int keyLength = prefixLength + wordLength;
      if (size == keyBounds.length || length + keyLength + Bytes.PADDING > keys.length) {
        makeRoom(keyLength);
      }
      int at = length;
      Bytes.copy(prefixes, prefixStart, keys, at, prefixLength);
      Bytes.copy(text, start, keys, at + prefixLength, wordLength);
      length = at + keyLength;
      keyBounds[size] = at;
      keyBounds[size + 1] = at + keyLength;
      size += 2;
    }
  }

  private void makeRoom(int keyLength) {
    flush();
    if (keyLength + Bytes.PADDING > keys.length) {
      keys = new byte[keyLength + BUFFER];
    }
  }
}
