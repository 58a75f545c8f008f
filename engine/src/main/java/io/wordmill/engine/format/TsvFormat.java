package io.wordmill.engine.format;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Hadoop's format: the word as it is, a separator, the count and LF. */
final class TsvFormat implements RecordFormat {
  private final byte[] separator;

  TsvFormat(String separator) {
    this.separator = separator.getBytes(UTF_8);
  }

  @Override
  public byte[] header() {
    return new byte[0];
  }

  @Override
  public int maxLength(int wordLength) {
    return wordLength + separator.length + Decimals.MAX_LENGTH + 1;
  }

  @Override
  public int write(byte[] word, int length, long count, byte[] into, int at) {
    System.arraycopy(word, 0, into, at, length);
    int end = at + length;
    for (byte value : separator) {
      into[end++] = value;
    }
    end = Decimals.write(count, into, end);
    into[end] = '\n';
    return end + 1;
  }
}
