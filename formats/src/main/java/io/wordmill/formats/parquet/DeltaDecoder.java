package io.wordmill.formats.parquet;

import static io.wordmill.formats.parquet.UnreadableFile.damagedUnless;

/** DELTA_BINARY_PACKED: a first number, then blocks of miniblocks of bit-packed differences. */
final class DeltaDecoder {
  private final PageBytes page;
  private final int miniblocks;
  private final int miniblockSize;
  private long left;
  private long value;
  private boolean isFirst = true;

  private long leastDelta;
  private int nextWidthAt;
  private int miniblocksLeft;
  private int leftInMiniblock;
  private int width;
  private long bit;

  DeltaDecoder(PageBytes page) {
    long blockSize = page.readVarint();
    long count = page.readVarint();
    damagedUnless(
        count > 0
            && count <= blockSize
            && blockSize <= Integer.MAX_VALUE
            && blockSize % (Byte.SIZE * count) == 0,
        "a block of differences has an invalid size");
    this.page = page;
    this.miniblocks = (int) count;
    this.miniblockSize = (int) (blockSize / count);
    this.left = page.readVarint();
    this.value = page.readZigzag();
  }

  /** Decodes the numbers at the front of a page, and moves the page on to what follows them. */
  static DeltaDecoder splitFrom(PageBytes page) {
    DeltaDecoder numbers = new DeltaDecoder(page.copy());
    DeltaDecoder skipper = new DeltaDecoder(page);
    for (long deltas = skipper.left - 1; deltas > 0; deltas -= skipper.miniblockSize) {
      skipper.startMiniblock();
    }
    return numbers;
  }

  /** Sums wrap around, so the low half is right for a column of 32 bits. */
  long next() {
    damagedUnless(left-- > 0, "a page has too few values");
    if (isFirst) {
      isFirst = false;
      return value;
    }
    if (leftInMiniblock == 0) {
      startMiniblock();
    }
    leftInMiniblock--;
    value += leastDelta + page.bitsAt(bit, width);
    bit += width;
    return value;
  }

  private void startMiniblock() {
    if (miniblocksLeft == 0) {
      leastDelta = page.readZigzag();
      nextWidthAt = page.take(miniblocks);
      miniblocksLeft = miniblocks;
    }
    miniblocksLeft--;
    width = page.bytes[nextWidthAt++] & 0xff;
    damagedUnless(width <= Long.SIZE, "a bit width is too large");
    bit = (long) Byte.SIZE * page.take((long) miniblockSize / Byte.SIZE * width);
    leftInMiniblock = miniblockSize;
  }
}
