package io.wordmill.engine.text;

import io.wordmill.engine.base.Bytes;
import io.wordmill.engine.base.Scan;

/**
 * Splits UTF-8 text at space, tab, LF, CR and form feed, as {@code StringTokenizer} does.
 *
 * <p>Each 64 bytes become a mask with a bit per separator. A word starts or ends wherever a bit
 * differs from the one before it, so those positions, in order, are the bounds of the words.
 */
public final class WhitespaceSplitter implements Splitter {
  private static final int MASK_BYTES = 64;
  private static final int WINDOW = 4096;
  private static final int FULL = 2 * WordSink.BATCH_WORDS - MASK_BYTES - 2;

  private final int[] bounds = new int[2 * WordSink.BATCH_WORDS + MASK_BYTES];
  private final long[] separatorsOfGroup = new long[WINDOW / Long.BYTES];
  private int size;
  private long separatorBefore;

  /** Gives the sink each word of a text that has {@link Bytes#PADDING} bytes after its end. */
  public void split(byte[] text, int start, int end, WordSink sink) {
    findWords(text, start, end, sink);
    passOn(text, sink);
  }

  /** Keeps the last words back, so that short texts share a batch. */
  @Override
  public void split(int start, int end, Batch words) {
    findWords(words.text(), start, end, words.sink());
  }

  @Override
  public void flush(Batch words) {
    passOn(words.text(), words.sink());
    words.flush();
  }

  private void passOn(byte[] text, WordSink sink) {
    if (size > 0) {
      sink.addAll(text, bounds, size / 2);
      size = 0;
    }
  }

  private void findWords(byte[] text, int start, int end, WordSink sink) {
    separatorBefore = 1;
    for (int window = start; window <= end; window += WINDOW) {
      int blocks = Math.min(WINDOW, end - window + MASK_BYTES) / MASK_BYTES;
      classify(text, window, blocks * Long.BYTES);
      for (int block = 0; block < blocks; ) {
        block = findBounds(window, block, blocks, end);
        if (size > FULL) {
          sink.addAll(text, bounds, size / 2);
          // An odd size means that a word has started and not yet ended.
          bounds[0] = bounds[size - 1];
          size &= 1;
        }
      }
    }
  }

  /** Leaves a bit per separator for each eight bytes. The compiler turns this loop into SIMD. */
  private void classify(byte[] text, int window, int groups) {
    long[] bits = separatorsOfGroup;
    for (int group = 0; group < groups; group++) {
      bits[group] = Scan.gather(Scan.whitespace(Bytes.getLong(text, window + Long.BYTES * group)));
    }
  }

  /** Goes on until the batch is full or the window ends, and returns the next block. */
  private int findBounds(int window, int firstBlock, int blocks, int end) {
    int block = firstBlock;
    int found = size;
    long before = separatorBefore;
    do {
      int base = window + MASK_BYTES * block;
      long separators = separatorsOfBlock(block);
      if (end - base < MASK_BYTES) {
        separators |= -1L << (end - base);
      }
      found = appendPositions(separators ^ ((separators << 1) | before), base, found);
      before = separators >>> (MASK_BYTES - 1);
    } while (++block < blocks && found <= FULL);
    size = found;
    separatorBefore = before;
    return block;
  }

  private long separatorsOfBlock(int block) {
    long[] bits = separatorsOfGroup;
    int at = Long.BYTES * block;
    return bits[at]
        | (bits[at + 1] << 8)
        | (bits[at + 2] << 16)
        | (bits[at + 3] << 24)
        | (bits[at + 4] << 32)
        | (bits[at + 5] << 40)
        | (bits[at + 6] << 48)
        | (bits[at + 7] << 56);
  }

  /**
   * Writes eight at a time, surplus and all, as a wrongly guessed loop end costs more than that.
   */
  private int appendPositions(long positions, int base, int found) {
    long bits = positions;
    int at = found;
    do {
      bits = appendFour(appendFour(bits, base, at), base, at + 4);
      at += 8;
    } while (bits != 0);
    return found + Long.bitCount(positions);
  }

  private long appendFour(long first, int base, int at) {
    long second = first & (first - 1);
    long third = second & (second - 1);
    long fourth = third & (third - 1);
    bounds[at] = base + Long.numberOfTrailingZeros(first);
    bounds[at + 1] = base + Long.numberOfTrailingZeros(second);
    bounds[at + 2] = base + Long.numberOfTrailingZeros(third);
    bounds[at + 3] = base + Long.numberOfTrailingZeros(fourth);
    return fourth & (fourth - 1);
  }
}
