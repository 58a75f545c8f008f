package io.wordmill.engine.output;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.wordmill.engine.merge.WordCount;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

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

  @Override
  public @Nullable WordCount parse(byte[] record) {
    // No reader could tell where the count starts after such a separator.
    if (separator.length == 0 || Character.isDigit(separator[separator.length - 1])) {
      throw new JobException(
          Reason.InputDamaged,
          "this output cannot be read back: its separator is empty or ends in a digit");
    }
    return splitAtLast(record, separator);
  }

  /** Takes what follows the last separator as the count, since a word may hold separators too. */
  static @Nullable WordCount splitAtLast(byte[] record, byte[] separator) {
    for (int end = record.length - separator.length - 1; end >= 0; end--) {
      int digits = end + separator.length;
      if (Arrays.equals(record, end, digits, separator, 0, separator.length)) {
        try {
          String count = new String(record, digits, record.length - digits, ISO_8859_1);
          return new WordCount(Arrays.copyOf(record, end), Long.parseLong(count));
        } catch (NumberFormatException _) {
          return null;
        }
      }
    }
    return null;
  }
}
