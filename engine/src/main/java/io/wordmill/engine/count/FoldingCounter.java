package io.wordmill.engine.count;

import io.wordmill.engine.text.WordFold;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** Counts words as they come, then folds each distinct one, and counts those that change again. */
final class FoldingCounter implements WordCounter {
  private final WordFold fold;
  private final WordTable.Drain drain;
  private final WordCounter unfolded;
  private final WordCounter folded;
  private long stopWords;

  /** What the fold adds to the sum of all counts, by splitting words or leaving none. */
  private long gained;

  FoldingCounter(WordFold fold, long budgetBytes, WordTable.Drain drain) {
    this.fold = fold;
    this.drain = drain;
    this.folded = new TableCounter(budgetBytes / 2, drain);
    this.unfolded = new TableCounter(budgetBytes / 2, this::foldAll);
  }

  @Override
  public void addAll(byte[] text, int[] bounds, int words) {
    unfolded.addAll(text, bounds, words);
  }

  @Override
  public void add(byte[] text, int start, int end, long amount) {
    unfolded.add(text, start, end, amount);
  }

  @Override
  public void shrinkTo(long budgetBytes) throws IOException {
    unfolded.shrinkTo(budgetBytes / 2);
    // The two tables share a drain, and all other use of it is under this lock.
    synchronized (unfolded) {
      folded.shrinkTo(budgetBytes / 2);
    }
  }

  @Override
  public long finish() throws IOException {
    long total = unfolded.finish();
    folded.finish();
    return total + gained - stopWords;
  }

  @Override
  public long stopWords() {
    return stopWords;
  }

  private void foldAll(WordArena arena, int[] references, int words) throws IOException {
    int unchanged = 0;
    for (int i = 0; i < words; i++) {
      if (staysAfterFolding(arena, references[i])) {
        references[unchanged++] = references[i];
      }
    }
    drain.accept(arena, references, unchanged);
  }

  /** Folds one word. Unless that leaves it as it is, it moves to the second table or is dropped. */
  private boolean staysAfterFolding(WordArena arena, int reference) {
    byte[] before = arena.copy(reference);
    List<byte[]> after = fold.rewrite(before);
    long count = arena.count(reference);
    gained += (after.size() - 1) * count;
    for (byte[] word : after) {
      if (fold.isStopWord(word, 0, word.length)) {
        stopWords += count;
      } else if (after.size() == 1 && Arrays.equals(before, word)) {
        return true;
      } else {
        folded.add(word, count);
      }
    }
    return false;
  }
}
