package io.wordmill.engine.merge;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;

/** Keeps the best-ranked of the distinct words that it is offered. */
public final class TopWords {
  private final int limit;
  private final PriorityQueue<WordCount> worstFirst =
      new PriorityQueue<>(WordCount.BY_RANK.reversed());

  public TopWords(int limit) {
    this.limit = limit;
  }

  /** Copies the word if it is kept. */
  public void offer(byte[] word, int length, long count) {
    if (worstFirst.size() == limit) {
      WordCount worst = worstFirst.element();
      if (count < worst.count()
          || (count == worst.count()
              && Arrays.compareUnsigned(word, 0, length, worst.word(), 0, worst.word().length)
                  > 0)) {
        return;
      }
      worstFirst.remove();
    }
    worstFirst.add(new WordCount(Arrays.copyOf(word, length), count));
  }

  public List<WordCount> ranked() {
    List<WordCount> words = new ArrayList<>(worstFirst);
    words.sort(WordCount.BY_RANK);
    return words;
  }
}
