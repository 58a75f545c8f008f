package io.wordmill.engine.records;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.wordmill.engine.base.Bytes;
import io.wordmill.engine.base.Scan;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds numbered columns in a record of text, as awk does, and reads no further than the last. */
final class Columns {
  private static final int MASK_BYTES = 64;

  /** The wanted columns in ascending order, and the field that each is. */
  private final int[] numbers;

  private final int[] fields;
  private final byte @Nullable [] separator;

  /** With no separator, runs of whitespace divide the columns. */
  Columns(List<Field> wanted, @Nullable String separator) {
    this.fields =
        IntStream.range(0, wanted.size())
            .filter(field -> wanted.get(field).number() > 0)
            .boxed()
            .sorted(Comparator.comparingInt(field -> wanted.get(field).number()))
            .mapToInt(Integer::intValue)
            .toArray();
    this.numbers = Arrays.stream(fields).map(field -> wanted.get(field).number()).toArray();
    this.separator = separator == null ? null : separator.getBytes(UTF_8);
  }

  void addTo(RecordBatch batch, byte[] text, int start, int end) {
    if (separator == null) {
      addBetweenWhitespace(batch, text, start, end);
    } else if (start < end) {
      addBetween(separator, batch, text, start, end);
    }
  }

  private void addBetween(byte[] literal, RecordBatch batch, byte[] text, int start, int end) {
    int found = 0;
    for (int from = start, column = 1; found < numbers.length && from <= end; column++) {
      int to = Scan.indexOf(text, from, end, literal);
      while (found < numbers.length && numbers[found] == column) {
        batch.addBounds(fields[found++], from, to);
      }
      from = to + literal.length;
    }
  }

  /** Makes a mask of the whitespace, 64 bytes at a time. Its changes are the columns' bounds. */
  private void addBetweenWhitespace(RecordBatch batch, byte[] text, int start, int end) {
    int found = 0;
    int bounds = 0;
    int from = start;
    long spaceBefore = 1;
    for (int block = start; block <= end && found < numbers.length; block += MASK_BYTES) {
      long spaces = whitespace(text, block, end);
      long changes = spaces ^ ((spaces << 1) | spaceBefore);
      spaceBefore = spaces >>> (MASK_BYTES - 1);
      for (; changes != 0 && found < numbers.length; changes &= changes - 1) {
        int position = block + Long.numberOfTrailingZeros(changes);
        bounds++;
        while (found < numbers.length && 2 * numbers[found] == bounds) {
          batch.addBounds(fields[found++], from, position);
        }
        from = position;
      }
    }
  }

  /** Positions from the end on count as whitespace. */
  private static long whitespace(byte[] text, int block, int end) {
    long spaces = end - block < MASK_BYTES ? -1L << (end - block) : 0;
    for (int i = 0; i < MASK_BYTES; i += Long.BYTES) {
      spaces |= Scan.gather(Scan.whitespace(Bytes.getLong(text, block + i))) << i;
    }
    return spaces;
  }
}
