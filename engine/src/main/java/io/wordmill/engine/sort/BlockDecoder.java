package io.wordmill.engine.sort;

import io.wordmill.engine.base.Bytes;
import java.util.Arrays;

/** Reads the records of consecutive blocks, as {@link BlockEncoder} wrote them. */
final class BlockDecoder {
  private byte[] block = {};
  private int position;
  private int end;

  byte[] word = new byte[256];
  int length;
  long count;

  /** How many bytes the word shares with the one before it, also across blocks; perhaps rounded. */
  int shared;

  /** The start of a block's first word, up to a limit. */
  static byte[] firstWord(byte[] block, int limit) {
    BlockDecoder decoder = new BlockDecoder();
    decoder.block = block;
    decoder.position = 1;
    int length = (int) decoder.readVarint();
    return Arrays.copyOfRange(block, decoder.position, decoder.position + Math.min(length, limit));
  }

  /** Moves to the first word of a block. */
  void start(byte[] bytes, int offset, int blockLength) {
    block = bytes;
    end = offset + blockLength;
    // Skip the first record's shared length: it is 0, which is one byte.
    position = offset + 1;
    int firstLength = (int) readVarint();
    int common = Bytes.commonPrefix(word, 0, block, position, Math.min(length, firstLength));
    position += common;
    readRest(common, firstLength - common);
  }

  boolean next() {
    if (position == end) {
      return false;
    }
    readRest((int) readVarint(), (int) readVarint());
    return true;
  }

  private void readRest(int common, int suffix) {
    shared = common;
    length = common + suffix;
    if (length + Bytes.OVERRUN > word.length) {
      word = Arrays.copyOf(word, length + length / 8 + Bytes.OVERRUN);
    }
    Bytes.copy(block, position, word, common, suffix);
    position += suffix;
    count = readVarint();
  }

  private long readVarint() {
    byte next = block[position++];
    long value = next & 0x7f;
    for (int shift = 7; next < 0; shift += 7) {
      next = block[position++];
      value |= (long) (next & 0x7f) << shift;
    }
    return value;
  }
}
