package io.wordmill.engine.output;

import io.wordmill.engine.merge.ParallelMerge;
import io.wordmill.engine.merge.TopWords;
import io.wordmill.engine.merge.Totals;
import io.wordmill.engine.merge.WordCount;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The top words of a merge in rank order, and the totals of all its words. */
public record Selection(List<WordCount> words, Totals totals) {
  public static Selection top(int limit, ParallelMerge merge, long minCount) throws IOException {
    List<TopWords> byThread = new ArrayList<>();
    Totals totals =
        merge.run(
            minCount,
            () -> {
              TopWords top = new TopWords(limit);
              byThread.add(top);
              return word -> top.offer(word.word(), word.length(), word.count());
            });
    List<WordCount> words = new ArrayList<>();
    byThread.forEach(top -> words.addAll(top.ranked()));
    words.sort(WordCount.BY_RANK);
    List<WordCount> best = List.copyOf(words.subList(0, Math.min(limit, words.size())));
    return new Selection(best, new Totals(totals.words(), totals.distinct(), best.size()));
  }
}
