package io.wordmill.engine.count;

import io.wordmill.engine.text.WordSink;
import java.io.IOException;

/**
 * One thread's distinct words: the short and the long table, and what they cost together. Recent
 * short words wait in a cache, and are neither measured nor drained until they are flushed.
 */
final class WordTable {
  /** A short word also needs a record in the arena when the table is emptied. */
  private static final int SHORT_WORD_BYTES =
      ShortWordTable.MAX_BYTES_PER_WORD
          + WordArena.HEADER_BYTES
          + ShortKey.MAX_LENGTH
          + WordSorter.BYTES_PER_WORD;

  private static final int LONG_WORD_BYTES =
      LongWordTable.MAX_BYTES_PER_WORD + WordSorter.BYTES_PER_WORD;

  /** Takes all words of a table, as the first {@code words} references into an arena. */
  @FunctionalInterface
  interface Drain {
    void accept(WordArena arena, int[] references, int words) throws IOException;
  }

  private final WordArena arena = new WordArena();
  private final ShortWordTable shortWords = new ShortWordTable();
  private final RecentWords recentWords = new RecentWords(shortWords);
  private final LongWordTable longWords = new LongWordTable(arena);
  private final int[] longWordsOfBatch = new int[WordSink.BATCH_WORDS];
  private int[] references = {};

  void addAll(byte[] text, int[] bounds, int words) {
    int longCount = recentWords.addAll(text, bounds, words, longWordsOfBatch);
    longWords.addAll(text, bounds, longWordsOfBatch, longCount);
  }

  void add(byte[] text, int start, int end, long amount) {
    if (end - start <= ShortKey.MAX_LENGTH) {
      shortWords.add(text, start, end - start, amount);
    } else {
      longWords.add(text, start, end, amount);
    }
  }

  int size() {
    return shortWords.size() + longWords.size();
  }

  /** The most memory that these words take, growth and sorting included. */
  long bytes() {
    return (long) shortWords.size() * SHORT_WORD_BYTES
        + (long) longWords.size() * LONG_WORD_BYTES
        + arena.bytes();
  }

  /** The size of the largest word that needed a page of its own, or 0. */
  int largestRecord() {
    return arena.largestRecord();
  }

  void flushRecent(int part) {
    recentWords.flush(part);
  }

  /** Empties the table, which keeps its memory for the words to come. */
  void drainTo(Drain drain) throws IOException {
    int words = size();
    if (words == 0) {
      return;
    }
    if (references.length < words) {
      references = new int[words + words / 8];
    }
    shortWords.drainTo(arena);
    longWords.clear();
    arena.listInto(references);
    drain.accept(arena, references, words);
    arena.clear();
  }
}
