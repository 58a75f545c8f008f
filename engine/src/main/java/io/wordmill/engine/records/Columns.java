package io.wordmill.engine.records;

import static java.nio.charset.StandardCharsets.UTF_8;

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
  private final @Nullable SpaceMap map;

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
    this.map = separator == null && numbers.length > 0 ? new SpaceMap() : null;
  }

  /** Null unless columns are found between whitespace. It must have classified the text. */
  @Nullable SpaceMap map() {
    return map;
  }

  void addTo(RecordBatch batch, byte[] text, int start, int end) {
    if (map != null) {
      addBetween(map, batch, start, end);
    } else if (separator != null && start < end) {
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

  /** Column N starts and ends at changes 2N - 1 and 2N between whitespace and other bytes. */
  private void addBetween(SpaceMap spaceMap, RecordBatch batch, int start, int end) {
    int found = 0;
    int changesBefore = 0;
    int lastChange = start;
    long spaceBefore = 1;
    for (int block = start; ; block += MASK_BYTES) {
      long spaces = spaceMap.spaces(block, end);
      long changes = spaces ^ ((spaces << 1) | spaceBefore);
      int count = Long.bitCount(changes);
      for (int nth = 2 * numbers[found] - changesBefore;
          nth <= count;
          nth = 2 * numbers[found] - changesBefore) {
        int from = nth == 1 ? lastChange : block + indexOfBit(changes, nth - 1);
        batch.addBounds(fields[found], from, block + indexOfBit(changes, nth));
        if (++found == numbers.length) {
          return;
        }
      }
      if (block + MASK_BYTES > end) {
        return;
      }
      lastChange = count == 0 ? lastChange : block + indexOfBit(changes, count);
      changesBefore += count;
      spaceBefore = spaces >>> (MASK_BYTES - 1);
    }
  }

  /** Where the nth set bit is, counting from 1. */
  private static int indexOfBit(long bits, int nth) {
    return Long.numberOfTrailingZeros(Long.expand(1L << (nth - 1), bits));
  }
}
