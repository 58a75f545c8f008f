package io.wordmill.cli.show;

import io.wordmill.cli.terminal.RankedWord;
import io.wordmill.engine.commit.FinishedOutput;
import io.wordmill.engine.commit.Summary;
import io.wordmill.engine.merge.WordCount;
import io.wordmill.engine.sort.ExternalSorter;
import io.wordmill.engine.sort.GroupKey;
import io.wordmill.engine.sort.HadoopPartitioner;
import io.wordmill.engine.sort.SegmentSet;
import io.wordmill.engine.sort.SegmentSpace;
import io.wordmill.engine.sort.Slice;
import io.wordmill.engine.sort.WordCursor;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * The words that have a larger share of one output than of another, by log-likelihood.
 *
 * <p>Both outputs are sorted, so they are joined as streams. The rows then go through an external
 * sort, under a key of the group's prefix, the score, the other count and the word.
 *
 * @param onlyNew whether to leave out every word that the other output has
 */
record Comparison(FinishedOutput output, FinishedOutput other, WordFilter filter, boolean onlyNew)
    implements Ranking {
  private static final long SORT_BYTES = 16 << 20;
  private static final int FIGURE_BYTES = 2 * Long.BYTES;

  Comparison {
    if (output.isGrouped() != other.isGrouped()) {
      throw new JobException(
          Reason.InvalidSpec,
          "only one of "
              + output.name()
              + " and "
              + other.name()
              + " has groups: count both with the same --by");
    }
    if (other.isCut()) {
      throw new JobException(
          Reason.InvalidSpec,
          other.name()
              + " was cut by --top or --min-count, so the words that it left out would look new: count it again without them");
    }
  }

  @Override
  public Counters forEach(int top, RankedWord.Visitor visitor) throws IOException {
    Path scratch = Path.of(System.getProperty("java.io.tmpdir"));
    try (SegmentSet sorted = new SegmentSet(new SegmentSpace(SORT_BYTES, scratch, () -> {}))) {
      Counters counters = join(new ExternalSorter(sorted, HadoopPartitioner.SINGLE, SORT_BYTES));
      byte[] group = {};
      int rank = 0;
      for (Slice slice : sorted.slices()) {
        for (WordCursor keys = slice.open(); keys.next(); ) {
          RankedWord row = decode(keys, counters.get(Counter.WORDS));
          if (!Arrays.equals(group, row.groupPrefix())) {
            group = row.groupPrefix();
            rank = 0;
          }
          if (rank < top) {
            rank++;
            visitor.accept(row);
          } else if (!output.isGrouped()) {
            return counters;
          }
        }
      }
      return counters;
    }
  }

  /** G² as Rayson and Garside define it for comparing two corpora. */
  static double logLikelihood(long count, long total, long otherCount, long otherTotal) {
    double rate = ((double) count + otherCount) / ((double) total + otherTotal);
    return Math.max(0, 2 * (term(count, rate * total) + term(otherCount, rate * otherTotal)));
  }

  private static double term(long observed, double expected) {
    return observed == 0 ? 0 : observed * Math.log(observed / expected);
  }

  private Counters join(ExternalSorter sorter) throws IOException {
    long total = totalOf(output);
    long otherTotal = totalOf(other);
    try (OutputScan ours = new OutputScan(output);
        OutputScan theirs = new OutputScan(other)) {
      WordCount their = theirs.next();
      for (WordCount word = ours.next(); word != null; word = ours.next()) {
        while (their != null && PartMerger.compare(their, word) < 0) {
          their = theirs.next();
        }
        // A Mapper's sums can be negative, which is no frequency.
        long otherCount =
            their != null && PartMerger.compare(their, word) == 0 ? Math.max(0, their.count()) : 0;
        boolean standsOut =
            otherCount == 0
                || (!onlyNew && (double) word.count() * otherTotal > (double) otherCount * total);
        if (word.count() > 0 && standsOut && filter.accepts(word)) {
          double score = logLikelihood(word.count(), total, otherCount, otherTotal);
          sorter.add(encode(word, otherCount, score), word.count());
        }
      }
      sorter.flush();
      theirs.finish();
      return ours.finish();
    }
  }

  /** An output of Hadoop's has no summary, so it takes a pass of its own. */
  private static long totalOf(FinishedOutput output) throws IOException {
    Summary summary = output.summary();
    return (summary == null ? OutputScan.forEach(output, _ -> {}) : summary.counters())
        .get(Counter.WORDS);
  }

  /**
   * The bits of doubles that are not negative sort as they do, so inverted they put the highest
   * first.
   */
  private byte[] encode(WordCount word, long otherCount, double score) {
    byte[] key = word.word();
    int wordStart = wordStart(key);
    return ByteBuffer.allocate(key.length + FIGURE_BYTES)
        .put(key, 0, wordStart)
        .putLong(~Double.doubleToLongBits(score))
        .putLong(otherCount)
        .put(key, wordStart, key.length - wordStart)
        .array();
  }

  private RankedWord decode(WordCursor sorted, long total) {
    int wordStart = wordStart(sorted.word());
    ByteBuffer figures = ByteBuffer.wrap(sorted.word(), wordStart, FIGURE_BYTES);
    double score = Double.longBitsToDouble(~figures.getLong());
    byte[] key = Arrays.copyOfRange(sorted.word(), FIGURE_BYTES, sorted.length());
    System.arraycopy(sorted.word(), 0, key, 0, wordStart);
    return new RankedWord(
        new WordCount(key, sorted.count()),
        output.isGrouped(),
        total,
        new RankedWord.Contrast(figures.getLong(), score));
  }

  private int wordStart(byte[] key) {
    return output.isGrouped() ? GroupKey.wordStart(key, 0) : 0;
  }
}
