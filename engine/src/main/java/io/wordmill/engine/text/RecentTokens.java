package io.wordmill.engine.text;

import io.wordmill.engine.base.Bytes;
import java.util.Arrays;

/**
 * Remembers where the words are in short tokens of text. In a language with spaces the same tokens
 * come again and again, and ICU takes far longer than a look here.
 *
 * <p>A token has one slot, which it takes from whatever was there. The slot holds the token's
 * bytes, with its length as the last, and then a bit for each start and each end of a word.
 */
final class RecentTokens {
  static final int LONGEST = 31;

  private static final int KEY_LONGS = (LONGEST + 1) / Long.BYTES;
  private static final int SLOT_LONGS = KEY_LONGS + 1;
  private static final int SLOT_BITS = 15;
  private static final long MIXER = 0x9e3779b97f4a7c15L;

  private final long[] slots = new long[SLOT_LONGS << SLOT_BITS];
  private final long[] key = new long[KEY_LONGS];
  private int bounds;

  /** Moves to the slot of a token. Returns whether the slot holds it. */
  boolean find(byte[] text, int start, int end) {
    long hash = 0;
    for (int i = 0; i < KEY_LONGS; i++) {
      int halfOfBits =
          Math.clamp(end - start - i * (long) Long.BYTES, 0, Long.BYTES) * Byte.SIZE / 2;
      // In two steps, because a shift by 64 would shift by nothing.
      key[i] = Bytes.getLong(text, start + i * Long.BYTES) & ~(-1L << halfOfBits << halfOfBits);
      hash = (Long.rotateLeft(hash, 32) ^ key[i]) * MIXER;
    }
    key[KEY_LONGS - 1] |= (long) (end - start) << (Long.SIZE - Byte.SIZE);
    int slot = (int) (hash >>> (Long.SIZE - SLOT_BITS)) * SLOT_LONGS;
    bounds = slot + KEY_LONGS;
    return Arrays.equals(slots, slot, bounds, key, 0, KEY_LONGS);
  }

  /** Gives the slot to the text that was not found in it, with no words yet. */
  void store() {
    System.arraycopy(key, 0, slots, bounds - KEY_LONGS, KEY_LONGS);
    slots[bounds] = 0;
  }

  /** Takes positions from the start of the token. */
  void addWord(int start, int end) {
    slots[bounds] |= (1L << start) | (1L << (Integer.SIZE + end));
  }

  void replay(int tokenStart, Batch words) {
    int ends = (int) (slots[bounds] >>> Integer.SIZE);
    for (int starts = (int) slots[bounds]; starts != 0; starts &= starts - 1, ends &= ends - 1) {
      words.add(
          tokenStart + Integer.numberOfTrailingZeros(starts),
          tokenStart + Integer.numberOfTrailingZeros(ends));
    }
  }
}
