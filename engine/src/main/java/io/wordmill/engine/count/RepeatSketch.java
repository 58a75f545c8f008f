package io.wordmill.engine.count;

import static io.wordmill.engine.text.WordSink.BATCH_WORDS;

import io.wordmill.engine.sort.SortedWords;
import io.wordmill.engine.text.WordSink;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Learns in a first pass which words occur only once, so that a second pass need not keep them.
 *
 * <p>It is a pair of Bloom filters: a word sets three bits in the low half of one long, and those
 * that were set already also in the high half. So a word that lacks a bit there occurred once.
 * Others that occurred once pass for repeated ones, which costs time and changes no count.
 */
public final class RepeatSketch {
  /** About one in twenty words that occur once then passes. */
  private static final int WANTED_BYTES_PER_WORD = 2;

  /** With less, most words pass. */
  private static final int MAX_WORDS_PER_BYTE = 2;

  private static final int MAX_CELLS = 1 << 30;
  private static final VarHandle CELL = MethodHandles.arrayElementVarHandle(long[].class);

  private final long[] cells;

  public static boolean isUseful(long distinctWords, long budgetBytes) {
    return distinctWords
        <= MAX_WORDS_PER_BYTE * Math.min(budgetBytes, (long) Long.BYTES * MAX_CELLS);
  }

  public RepeatSketch(long distinctWords, long budgetBytes) {
    long bytes = Math.min(WANTED_BYTES_PER_WORD * distinctWords, budgetBytes);
    cells = new long[Math.clamp(bytes / Long.BYTES, 1, MAX_CELLS)];
  }

  public long bytes() {
    return (long) Long.BYTES * cells.length;
  }

  /** The first pass, which keeps no word. */
  public WordCounter learning(int threads) {
    return new Pass(threads, null);
  }

  /** The second pass. Its total includes the words that it leaves out. */
  public Pass filtering(WordCounter counter) {
    return new Pass(counter.sinks().size(), counter);
  }

  /** One reading of the input. */
  public final class Pass implements WordCounter {
    private final List<Sink> sinks = new ArrayList<>();
    private final @Nullable WordCounter counter;

    private Pass(int threads, @Nullable WordCounter counter) {
      this.counter = counter;
      for (int thread = 0; thread < threads; thread++) {
        sinks.add(new Sink(counter == null ? null : counter.sinks().get(thread)));
      }
    }

    @Override
    public List<? extends WordSink> sinks() {
      return sinks;
    }

    @Override
    public void shrinkTo(long budgetBytes) throws IOException {
      if (counter != null) {
        counter.shrinkTo(Math.max(budgetBytes - bytes(), budgetBytes / 2));
      }
    }

    @Override
    public long finish() throws IOException {
      return leftOut() + (counter == null ? 0 : counter.finish());
    }

    @Override
    public SortedWords words() {
      return counter == null ? SortedTable.empty() : counter.words();
    }

    public long leftOut() {
      return sinks.stream().mapToLong(sink -> sink.leftOut).sum();
    }
  }

  private final class Sink implements WordSink {
    private final @Nullable WordSink next;
    private final int[] indexes = new int[BATCH_WORDS];
    private final int[] masks = new int[BATCH_WORDS];
    private final long[] found = new long[BATCH_WORDS];
    private final int[] repeated = new int[2 * BATCH_WORDS];
    private long leftOut;

    Sink(@Nullable WordSink next) {
      this.next = next;
    }

    @Override
    public void addAll(byte[] text, int[] bounds, int words) {
      hashAll(text, bounds, words);
      readCells(words);
      if (next == null) {
        mark(words);
        leftOut += words;
      } else {
        int kept = listRepeated(bounds, words);
        next.addAll(text, repeated, kept);
        leftOut += words - kept;
      }
    }

    @Override
    public void add(byte[] text, int start, int end, long amount) {
      throw new UnsupportedOperationException("only a tokenizer's words are read twice");
    }

    private void hashAll(byte[] text, int[] bounds, int words) {
      for (int word = 0; word < words; word++) {
        long hash = WordHash.wide(text, bounds[2 * word], bounds[2 * word + 1]);
        indexes[word] = (int) (((hash >>> Integer.SIZE) * cells.length) >>> Integer.SIZE);
        // A shift takes the low five bits of its distance.
        masks[word] =
            (1 << (int) (hash >> 17)) | (1 << (int) (hash >> 22)) | (1 << (int) (hash >> 27));
      }
    }

    /** A loop of its own, so that the cache misses overlap. */
    private void readCells(int words) {
      for (int word = 0; word < words; word++) {
        found[word] = cells[indexes[word]];
      }
    }

    private void mark(int words) {
      for (int word = 0; word < words; word++) {
        if (!isRepeated(word)) {
          long mask = Integer.toUnsignedLong(masks[word]);
          long setBefore = mask & (long) CELL.getAndBitwiseOr(cells, indexes[word], mask);
          if (setBefore != 0) {
            var _ = (long) CELL.getAndBitwiseOr(cells, indexes[word], setBefore << Integer.SIZE);
          }
        }
      }
    }

    private int listRepeated(int[] bounds, int words) {
      int kept = 0;
      for (int word = 0; word < words; word++) {
        repeated[2 * kept] = bounds[2 * word];
        repeated[2 * kept + 1] = bounds[2 * word + 1];
        kept += isRepeated(word) ? 1 : 0;
      }
      return kept;
    }

    private boolean isRepeated(int word) {
      return (masks[word] & ~(int) (found[word] >>> Integer.SIZE)) == 0;
    }
  }
}
