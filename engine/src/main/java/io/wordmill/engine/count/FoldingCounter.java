package io.wordmill.engine.count;

import java.io.IOException;

/** Counts words as they come, then folds each distinct one and counts the results. */
final class FoldingCounter implements WordCounter {
  private final WordFold fold;
  private final WordCounter unfolded;
  private final WordCounter folded;
  private long dropped;

  FoldingCounter(WordFold fold, long budgetBytes, WordCounter folded) {
    this.fold = fold;
    this.folded = folded;
    this.unfolded = new TableCounter(budgetBytes, this::foldAll);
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
  public long finish() throws IOException {
    long total = unfolded.finish();
    folded.finish();
    return total - dropped;
  }

  private void foldAll(WordArena arena, int[] references, int words) {
    for (int i = 0; i < words; i++) {
      int reference = references[i];
      byte[] word = fold.fold(arena.copy(reference));
      if (word == null) {
        dropped += arena.count(reference);
      } else {
        folded.add(word, arena.count(reference));
      }
    }
  }
}
