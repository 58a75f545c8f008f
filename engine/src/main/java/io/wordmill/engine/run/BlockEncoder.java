package io.wordmill.engine.run;

import java.io.IOException;
import java.util.Arrays;

/**
 * Packs sorted words into blocks. A block holds one partition and can be read alone. Each record is
 * three varints and a suffix: bytes shared with the word before, bytes that follow, those bytes,
 * and the count.
 */
public final class BlockEncoder {
  /** Small enough that a merge can start anywhere cheaply, large enough for a small index. */
  static final int BLOCK_BYTES = 32 << 10;

  private static final int MAX_VARINT_BYTES = 5 + 5 + 10;

  /** Takes each finished block. The array is reused. */
  @FunctionalInterface
  public interface Sink {
    void accept(int partition, byte[] block, int length) throws IOException;
  }

  private final Sink sink;
  private byte[] block = new byte[BLOCK_BYTES];
  private int size;
  private int partition;
  private byte[] previous = new byte[256];
  private int previousLength;

  public BlockEncoder(Sink sink) {
    this.sink = sink;
  }

  public void add(int wordPartition, byte[] text, int start, int length, long count)
      throws IOException {
    if (wordPartition != partition || size + length + MAX_VARINT_BYTES > BLOCK_BYTES) {
      startBlock(wordPartition, length);
    }
    // Only an empty word at the start of a block equals what is before it.
    int shared =
        Math.max(0, Arrays.mismatch(previous, 0, previousLength, text, start, start + length));
    int suffix = length - shared;
    if (length > previous.length) {
      previous = Arrays.copyOf(previous, length + length / 8);
    }
    System.arraycopy(text, start + shared, previous, shared, suffix);
    previousLength = length;
    putVarint(shared);
    putVarint(suffix);
    System.arraycopy(text, start + shared, block, size, suffix);
    size += suffix;
    putVarint(count);
  }

  public void flush() throws IOException {
    if (size > 0) {
      sink.accept(partition, block, size);
    }
    size = 0;
    previousLength = 0;
  }

  private void startBlock(int newPartition, int wordLength) throws IOException {
    flush();
    partition = newPartition;
    if (wordLength + MAX_VARINT_BYTES > block.length) {
      block = new byte[wordLength + wordLength / 8 + MAX_VARINT_BYTES];
    }
  }

  private void putVarint(long value) {
    long rest = value;
    while ((rest & ~0x7fL) != 0) {
      block[size++] = (byte) (rest | 0x80);
      rest >>>= 7;
    }
    block[size++] = (byte) rest;
  }
}
