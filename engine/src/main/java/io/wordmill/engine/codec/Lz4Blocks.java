package io.wordmill.engine.codec;

import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import net.jpountz.lz4.LZ4Factory;

/**
 * Decodes LZ4 blocks that may be linked: their matches reach back into the text before them.
 *
 * <p>The library takes no such history. But a block starts with literal bytes, so the history is
 * put in front of those, and left out of the result. Linked blocks so decode at native speed too.
 */
final class Lz4Blocks {
  /** The farthest that a match reaches back. */
  private static final int HISTORY_BYTES = 64 << 10;

  /** Room before a block for the history, and for the longer count of literals that it needs. */
  private static final int BLOCK_START = HISTORY_BYTES + 1024;

  /** At these maximum values, a token or a length byte is followed by another length byte. */
  private static final int FULL_TOKEN = 15;

  private static final int FULL_BYTE = 255;

  private byte[] block = {};
  private int blockEnd;
  private byte[] text = {};
  private int textEnd;

  /** The next block stands alone. */
  void forgetHistory() {
    textEnd = 0;
  }

  /** Reads the next block, and returns it as it is stored. */
  ByteBuffer load(DataInputStream stored, int length) throws IOException {
    blockEnd = BLOCK_START + length;
    if (block.length < blockEnd) {
      block = new byte[blockEnd + length / 4];
    }
    stored.readFully(block, BLOCK_START, length);
    return ByteBuffer.wrap(block, BLOCK_START, length);
  }

  /** The text of a block that is not compressed. */
  ByteBuffer takeAsItIs() {
    int history = Math.min(textEnd, HISTORY_BYTES);
    System.arraycopy(text, textEnd - history, block, BLOCK_START - history, history);
    textEnd = history + blockEnd - BLOCK_START;
    reserveText(textEnd);
    System.arraycopy(block, BLOCK_START - history, text, 0, textEnd);
    return ByteBuffer.wrap(text, history, textEnd - history);
  }

  /** The text of a compressed block, which may not be longer than {@code most}. */
  ByteBuffer decompress(int most) throws IOException {
    int history = Math.min(textEnd, HISTORY_BYTES);
    int start = history == 0 ? BLOCK_START : prependLiterals(history);
    // A stored byte expands to 255 at most, so a small file needs no large buffer.
    int room = history + (int) Math.min(most, (long) FULL_BYTE * (blockEnd - BLOCK_START));
    reserveText(room);
    textEnd =
        Library.FACTORY
            .safeDecompressor()
            .decompress(block, start, blockEnd - start, text, 0, room);
    return ByteBuffer.wrap(text, history, textEnd - history);
  }

  /** Rewrites the block's first token to include the history, and returns the block's new start. */
  private int prependLiterals(int history) throws IOException {
    int at = BLOCK_START;
    int token = Byte.toUnsignedInt(block[at++]);
    int literals = token >> 4;
    for (boolean more = literals == FULL_TOKEN; more; at++) {
      if (at >= blockEnd) {
        throw new IOException("a block is cut short");
      }
      literals += Byte.toUnsignedInt(block[at]);
      more = block[at] == (byte) FULL_BYTE;
    }
    at -= history;
    System.arraycopy(text, textEnd - history, block, at, history);
    literals += history;
    if (literals >= FULL_TOKEN) {
      block[--at] = (byte) ((literals - FULL_TOKEN) % FULL_BYTE);
      int fullBytes = (literals - FULL_TOKEN) / FULL_BYTE;
      Arrays.fill(block, at - fullBytes, at, (byte) FULL_BYTE);
      at -= fullBytes;
    }
    block[--at] = (byte) ((Math.min(literals, FULL_TOKEN) << 4) | (token & 0xf));
    return at;
  }

  private void reserveText(int bytes) {
    if (text.length < bytes) {
      text = new byte[bytes];
    }
  }

  /** Native code where it can be unpacked, which is four times as fast. Loaded on first use. */
  static final class Library {
    static final LZ4Factory FACTORY = LZ4Factory.fastestInstance();

    private Library() {}
  }
}
