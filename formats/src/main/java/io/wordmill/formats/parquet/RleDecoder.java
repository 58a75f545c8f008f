package io.wordmill.formats.parquet;

import static io.wordmill.formats.parquet.UnreadableFile.damagedUnless;

/** Parquet's hybrid of run lengths and bit packing, which holds levels and dictionary indexes. */
final class RleDecoder {
  private final PageBytes page;
  private final int width;
  private long left;
  private boolean isPacked;
  private int repeated;
  private long bit;

  RleDecoder(PageBytes page, int width) {
    damagedUnless(width <= Integer.SIZE, "a bit width is too large");
    this.page = page;
    this.width = width;
  }

  int next() {
    while (left == 0) {
      readHeader();
    }
    left--;
    if (!isPacked) {
      return repeated;
    }
    bit += width;
    return (int) page.bitsAt(bit - width, width);
  }

  private void readHeader() {
    long header = page.readVarint();
    damagedUnless(header >>> Integer.SIZE == 0, "a run of values is too long");
    long count = header >>> 1;
    isPacked = (header & 1) == 1;
    if (isPacked) {
      // The count is of groups of eight. Some writers leave out the padding of the last group.
      long bytes = Math.min(count * width, page.remaining());
      bit = (long) Byte.SIZE * page.take(bytes);
      left = width == 0 ? Byte.SIZE * count : Byte.SIZE * bytes / width;
    } else {
      int bytes = Math.ceilDiv(width, Byte.SIZE);
      repeated = (int) page.bitsAt((long) Byte.SIZE * page.take(bytes), Byte.SIZE * bytes);
      left = count;
    }
  }
}
