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
    for (int word = 0; word < words; ) {
      word = addWhileRoom(prefixes, prefixStart, prefixLength, text, bounds, word, words);
      if (word < words) {
        flush();
        int keyLength = prefixLength + bounds[2 * word + 1] - bounds[2 * word];
        keys = keyLength + Bytes.PADDING > keys.length ? new byte[keyLength + BUFFER] : keys;
      }
    }
  }

  /** Returns the first word that was not added. */
  private int addWhileRoom(
      byte[] prefixes,
      int prefixStart,
      int prefixLength,
      byte[] text,
      int[] bounds,
      int first,
      int words) {
    byte[] into = keys;
    int[] intoBounds = keyBounds;
    long shortPrefix = Bytes.getLong(prefixes, prefixStart);
    int last = Math.min(words, first + (intoBounds.length - size) / 2);
    int shift = size - 2 * first;
    int at = length;
    int word = first;
    for (; word < last; word++) {
      int start = bounds[2 * word];
      int wordLength = bounds[2 * word + 1] - start;
      int end = at + prefixLength + wordLength;
      if (end + Bytes.PADDING > into.length) {
        break;
      }
      if (prefixLength <= Long.BYTES) {
        Bytes.putLong(into, at, shortPrefix);
      } else {
        Bytes.copy(prefixes, prefixStart, into, at, prefixLength);
      }
      Bytes.copy(text, start, into, at + prefixLength, wordLength);
      intoBounds[shift + 2 * word] = at;
      intoBounds[shift + 2 * word + 1] = end;
      at = end;
    }
    length = at;
    size = shift + 2 * word;
    return word;
  }
}
