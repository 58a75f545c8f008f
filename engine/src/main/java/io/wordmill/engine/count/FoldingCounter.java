package io.wordmill.engine.count;

import io.wordmill.engine.base.Bytes;
import io.wordmill.engine.sort.SortedWords;
import io.wordmill.engine.text.WordFold;
import io.wordmill.engine.text.WordSink;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;

/** Counts words as they come, then folds each distinct one, and counts the results. */
final class FoldingCounter implements WordCounter {
  private final WordFold fold;
  private final ShardedCounter unfolded;
  private final ShardedCounter folded;
  private final LongAdder stopWords = new LongAdder();

  /** What the fold adds to the sum of all counts, by splitting words or leaving none. */
  private final LongAdder gained = new LongAdder();

  FoldingCounter(WordFold fold, Target target, int threads, long budgetBytes) {
    this.fold = fold;
    this.folded = ShardedCounter.sorting(target, threads, budgetBytes / 2);
    this.unfolded = ShardedCounter.draining(FoldingDrain::new, threads, budgetBytes / 2);
  }

  @Override
  public List<? extends WordSink> sinks() {
    return unfolded.sinks();
  }

  @Override
  public void shrinkTo(long budgetBytes) throws IOException {
    folded.shrinkTo(budgetBytes / 2);
    unfolded.shrinkTo(budgetBytes / 2);
  }

  @Override
  public long finish() throws IOException {
    long total = unfolded.finish();
    folded.finish();
    return total + gained.sum() - stopWords.sum();
  }

  @Override
  public SortedWords words() {
    return folded.words();
  }

  @Override
  public long stopWords() {
    return stopWords.sum();
  }

  private final class FoldingDrain implements WordTable.Drain {
    private final Router router = folded.newRouter();

    @Override
    public void accept(WordArena arena, int[] references, int words) {
      for (int i = 0; i < words; i++) {
        add(fold.rewrite(arena.copy(references[i])), arena.count(references[i]));
      }
      router.flush();
    }

    private void add(List<byte[]> words, long count) {
      if (words.size() != 1) {
        gained.add((words.size() - 1) * count);
      }
      for (byte[] word : words) {
        if (fold.isStopWord(word, 0, word.length)) {
          stopWords.add(count);
        } else {
          router.add(Arrays.copyOf(word, word.length + Bytes.PADDING), 0, word.length, count);
        }
      }
    }
  }
}
