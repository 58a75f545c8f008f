package io.wordmill.engine.output;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.wordmill.engine.base.Scan;
import io.wordmill.engine.merge.WordCount;
import io.wordmill.engine.sort.GroupKey;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Output;
import io.wordmill.spec.Reason;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Hadoop's format: the word as it is, a separator, the count and LF. A group and a separator may
 * come first. Nothing is escaped, so a group that would make its line ambiguous is refused.
 */
final class TsvFormat implements RecordFormat {
  private final byte[] separator;
  private final boolean isGrouped;
  private final boolean refusesLineBreaks;

  TsvFormat(String separator, boolean isGrouped, boolean refusesLineBreaks) {
    this.isGrouped = isGrouped;
    this.refusesLineBreaks = refusesLineBreaks;
    this.separator = separator.getBytes(UTF_8);
  }

  @Override
  public byte[] header() {
    return new byte[0];
  }

  @Override
  public int maxLength(int keyLength) {
    return keyLength + 2 * separator.length + Decimals.MAX_LENGTH + 1;
  }

  @Override
  public int write(byte[] key, int length, long count, byte[] into, int at) {
    int wordStart = isGrouped ? GroupKey.wordStart(key, 0) : 0;
    int end = isGrouped ? writeGroup(GroupKey.group(key), into, at) : at;
    int wordEnd = end + length - wordStart;
    System.arraycopy(key, wordStart, into, end, length - wordStart);
    // The search reads up to 7 bytes past the word, into the room for the count.
    if (refusesLineBreaks && contains(into, end, wordEnd, '\n', '\n')) {
      throw refused("a word has a line break");
    }
    end = Decimals.write(count, into, writeSeparator(into, wordEnd));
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
    WordCount parsed = splitAtLast(record, separator);
    if (parsed == null || !isGrouped) {
      return parsed;
    }
    byte[] both = parsed.word();
    int groupEnd = firstSeparator(both, 0, both.length);
    if (groupEnd < 0) {
      return null;
    }
    byte[] word = Arrays.copyOfRange(both, groupEnd + separator.length, both.length);
    return new WordCount(GroupKey.of(Arrays.copyOf(both, groupEnd), word), parsed.count());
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

  private int writeGroup(byte[] group, byte[] into, int at) {
    System.arraycopy(group, 0, into, at, group.length);
    int groupEnd = at + group.length;
    int end = writeSeparator(into, groupEnd);
    if (firstSeparator(into, at, end) != groupEnd) {
      throw refused("a group's name has the separator (a tab by default)");
    }
    if (contains(into, at, groupEnd, '\n', '\r')) {
      throw refused("a group's name has a line break");
    }
    return end;
  }

  private int writeSeparator(byte[] into, int at) {
    int end = at;
    for (byte value : separator) {
      into[end++] = value;
    }
    return end;
  }

  /** Returns -1 if there is none. */
  private int firstSeparator(byte[] text, int start, int end) {
    for (int at = start; at + separator.length <= end; at++) {
      if (Arrays.equals(text, at, at + separator.length, separator, 0, separator.length)) {
        return at;
      }
    }
    return -1;
  }

  private static boolean contains(byte[] text, int start, int end, char one, char other) {
    return Scan.indexOfEither(text, start, end, (byte) one, (byte) other) < end;
  }

  /** The message may go into a job's status, so it does not quote the text. */
  private static JobException refused(String problem) {
    return new JobException(
        Reason.OutputRefused,
        problem
            + ", which the tsv format cannot carry: set "
            + Output.FORMAT
            + " to csv, jsonl or parquet");
  }
}
