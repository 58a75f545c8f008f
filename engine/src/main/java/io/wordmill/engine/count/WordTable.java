package io.wordmill.engine.count;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The distinct words of a shard: the short and the long table, and what they cost together. */
final class WordTable {
  /** A table is nearly full when less than one part in this many is left. */
  static final int NEARLY_FULL_SHARE = 16;

  /** A short word gets a record in the arena when it is to be sorted. */
  private static final int SHORT_RECORD_BYTES = WordArena.recordBytes(ShortKey.MAX_LENGTH);

  /** Takes the words of full tables, from one thread at a time. */
  @FunctionalInterface
  interface Drain {
    /** The words are the first {@code words} references into an arena. */
    void accept(WordArena arena, int[] references, int words) throws IOException;

    /** Does what is left to do and needs no table, so that other threads do not wait for it. */
    default void afterUnlock() throws IOException {}
  }

  private final WordArena arena = new WordArena();
  private final ShortWordTable shortWords = new ShortWordTable();
  private final LongWordTable longWords = new LongWordTable(arena, 0);
  private int[] references = {};

  /** Call {@link #growIfNearlyFull} after this, if the table {@link #needsToGrow}. */
  void addAll(ShortBatch shortBatch, LongBatch longBatch, Lookup lookup) {
    if (shortBatch.size > 0) {
      shortWords.addAll(shortBatch, lookup);
    }
    if (longBatch.size > 0) {
      longWords.addAll(longBatch, lookup);
    }
  }

  void add(byte[] word, int length, long amount) {
    if (length <= ShortKey.MAX_LENGTH) {
      shortWords.add(word, length, amount);
    } else {
      long span = LongWord.span(0, length);
      longWords.add(word, span, WordHash.ofLong(word, span), amount);
    }
  }

  boolean needsToGrow() {
    return shortWords.room() < 0 || longWords.room() < 0;
  }

  boolean willSoonGrow() {
    return isNearlyFull(shortWords.room(), shortWords.size())
        || isNearlyFull(longWords.room(), longWords.size());
  }

  void growIfNearlyFull() {
    if (isNearlyFull(shortWords.room(), shortWords.size())) {
      shortWords.grow();
    }
    if (isNearlyFull(longWords.room(), longWords.size())) {
      longWords.grow();
    }
  }

  int size() {
    return shortWords.size() + longWords.size();
  }

  /** How many words have a count above one. */
  int repeatedWords() {
    return shortWords.repeatedWords() + longWords.repeatedWords();
  }

  /** The most memory that these words take, growth and sorting included. */
  long bytes() {
    return (long) shortWords.size() * ShortWordTable.MAX_BYTES_PER_WORD
        + (long) longWords.size() * HashIndex.MAX_BYTES_PER_WORD
        + bytesToSort();
  }

  /** The part of {@link #bytes} that is still needed when counting has ended. */
  long bytesToSort() {
    return (long) shortWords.size() * SHORT_RECORD_BYTES
        + (long) size() * WordSorter.BYTES_PER_WORD
        + arena.bytes();
  }

  /** The size of the largest word that needed a page of its own, or 0. */
  int largestRecord() {
    return arena.largestRecord();
  }

  /** Empties the table, which keeps its memory for the words to come. */
  void drainTo(Drain drain, @Nullable WordFilter filter) throws IOException {
    WordList words = list(filter);
    shortWords.clear();
    longWords.clear();
    if (words.size() > 0) {
      drain.accept(arena, references, words.size());
    }
    arena.clear();
  }

  /** Puts all words in the arena. The table cannot count after this, until it is emptied. */
  WordList list(@Nullable WordFilter filter) {
    if (filter != null) {
      shortWords.retain(filter);
    }
    if (references.length < size()) {
      references = new int[size() + size() / 8];
    }
    int words = longWords.size();
    arena.listInto(references);
    if (filter != null) {
      words = retainLongWords(filter);
    }
    return new WordList(arena, references, shortWords.copyTo(arena, references, words));
  }

  private static boolean isNearlyFull(int room, int size) {
    return room < size / NEARLY_FULL_SHARE;
  }

  private int retainLongWords(WordFilter filter) {
    int kept = 0;
    for (int i = 0; i < longWords.size(); i++) {
      int word = references[i];
      if (filter.keeps(
          arena.page(word), WordArena.start(word), arena.length(word), arena.count(word))) {
        references[kept++] = word;
      }
    }
    return kept;
  }
}
