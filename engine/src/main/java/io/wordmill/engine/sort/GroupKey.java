package io.wordmill.engine.sort;

import java.util.Arrays;

/**
 * A group and a word as one key, which sorts by group and then by word: the group's UTF-8 bytes,
 * each plus one, then a zero byte, then the word. UTF-8 has no byte 0xff, so the first zero always
 * ends the group. Tables, segments and spills treat such a key as any other word.
 */
public final class GroupKey {
  private GroupKey() {}

  public static int prefixLength(int groupLength) {
    return groupLength + 1;
  }

  /** Writes the part of a key before its word, and returns where the word goes. */
  public static int writePrefix(byte[] group, int start, int length, byte[] into, int at) {
    for (int i = 0; i < length; i++) {
      into[at + i] = (byte) (group[start + i] + 1);
    }
    into[at + length] = 0;
    return at + prefixLength(length);
  }

  /** The position of the word in the key that begins at {@code start}. */
  public static int wordStart(byte[] key, int start) {
    int end = start;
    while (key[end] != 0) {
      end++;
    }
    return end + 1;
  }

  public static byte[] of(byte[] group, byte[] word) {
    byte[] key = new byte[prefixLength(group.length) + word.length];
    System.arraycopy(word, 0, key, writePrefix(group, 0, group.length, key, 0), word.length);
    return key;
  }

  /** The group of a key, or of a prefix alone. */
  public static byte[] group(byte[] key) {
    byte[] group = new byte[wordStart(key, 0) - 1];
    for (int i = 0; i < group.length; i++) {
      group[i] = (byte) (key[i] - 1);
    }
    return group;
  }

  public static byte[] word(byte[] key, int length) {
    return Arrays.copyOfRange(key, wordStart(key, 0), length);
  }

  /** Whether a key is in the group with this prefix. Every key has the empty prefix. */
  public static boolean hasPrefix(byte[] key, int length, byte[] prefix) {
    return length >= prefix.length
        && Arrays.equals(key, 0, prefix.length, prefix, 0, prefix.length);
  }
}
