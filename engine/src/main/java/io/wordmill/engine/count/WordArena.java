package io.wordmill.engine.count;

import io.wordmill.engine.base.Bytes;
import io.wordmill.engine.sort.MergeCursor;
import java.util.Arrays;

/**
 * Words with their counts, laid end to end in pages that are reused and never copied. A record is
 * an 8-byte count, a 4-byte length and the word. Its reference is a page number and an offset.
 */
final class WordArena {
  static final int HEADER_BYTES = 12;

  /** Enough for a prefetch to keep the memory busy. */
  static final int PREFETCH_RECORDS = 256;

  private static final int PAGE_BITS = 18;
  private static final int PAGE_BYTES = 1 << PAGE_BITS;

  private static final int CACHE_LINE_BYTES = 64;

  /** Pages are padded by as much. */
  private static final int MAX_PREFETCHED_BYTES = 128;

  private static final byte[] UNUSED = {};

  private byte[][] pages = {};
  private int[] pageEnds = {};
  private int page = -1;
  private int offset = PAGE_BYTES;
  private long bytes;
  private int records;
  private int largestRecord;

  static int start(int reference) {
    return (reference & (PAGE_BYTES - 1)) + HEADER_BYTES;
  }

  byte[] page(int reference) {
    return pages[reference >>> PAGE_BITS];
  }

  int length(int reference) {
    return Bytes.getInt(page(reference), start(reference) - Integer.BYTES);
  }

  long count(int reference) {
    return Bytes.getLong(page(reference), start(reference) - HEADER_BYTES);
  }

  byte[] copy(int reference) {
    return Arrays.copyOfRange(
        page(reference), start(reference), start(reference) + length(reference));
  }

  /** Adds to a record's count if its word is this long word, and returns whether it is. */
  boolean countIfEqual(int reference, byte[] text, int start, int length, long amount) {
    byte[] page = page(reference);
    int word = start(reference);
    if (Bytes.getInt(page, word - Integer.BYTES) != length
        || !LongWord.equal(page, word, text, start, length)) {
      return false;
    }
    int count = word - HEADER_BYTES;
    Bytes.putLong(page, count, MergeCursor.sum(Bytes.getLong(page, count), amount));
    return true;
  }

  /** How many bytes two words share, given that they share so many. */
  int commonPrefix(int first, int second, int known) {
    int limit = Math.min(length(first), length(second)) - known;
    return known
        + Bytes.commonPrefix(
            page(first), start(first) + known, page(second), start(second) + known, limit);
  }

  /** Adds a record whose word the caller then writes at {@link #start}. */
  int allocate(int length, long count) {
    int size = HEADER_BYTES + length;
    if (size > PAGE_BYTES - offset) {
      turnPage(size);
    }
    int reference = (page << PAGE_BITS) | offset;
    Bytes.putLong(pages[page], offset, count);
    Bytes.putInt(pages[page], offset + Long.BYTES, length);
    offset += size;
    records++;
    pageEnds[page] = offset;
    return reference;
  }

  /**
   * Reads records in a tight loop, so that their cache misses overlap. A record's own length would
   * have to be waited for, so the loop goes by the usual one. Store the result, or the compiler
   * leaves the reads out.
   */
  int prefetch(int[] references, int from, int to) {
    int last = Math.min((int) (bytes() / Math.max(1, records)), MAX_PREFETCHED_BYTES);
    int sum = prefetch(pages, references, from, to, 0);
    for (int offset = last; offset > 0; offset -= CACHE_LINE_BYTES) {
      sum += prefetch(pages, references, from, to, offset);
    }
    return sum;
  }

  /** One read for each record: the shorter the loop, the more misses are under way at once. */
  private static int prefetch(byte[][] pages, int[] references, int from, int to, int offset) {
    int sum = 0;
    for (int i = from; i < to; i++) {
      sum += pages[references[i] >>> PAGE_BITS][(references[i] & (PAGE_BYTES - 1)) + offset];
    }
    return sum;
  }

  /** Lists the reference of every record, in order of arrival. */
  void listInto(int[] references) {
    int words = 0;
    for (int number = 0; number <= page; number++) {
      for (int at = 0; at < pageEnds[number]; words++) {
        references[words] = (number << PAGE_BITS) | at;
        at += HEADER_BYTES + length(references[words]);
      }
    }
  }

  /** The bytes of the pages in use. */
  long bytes() {
    return page < 0 ? 0 : bytes + offset;
  }

  /** The size of the largest record that needed a page of its own, or 0. */
  int largestRecord() {
    return largestRecord;
  }

  void clear() {
    for (int i = 0; i <= page; i++) {
      if (pages[i].length > PAGE_BYTES + MAX_PREFETCHED_BYTES) {
        pages[i] = UNUSED;
      }
    }
    page = -1;
    offset = PAGE_BYTES;
    bytes = 0;
    records = 0;
    largestRecord = 0;
  }

  /** A word that is larger than a page gets a larger page of its own. */
  private void turnPage(int recordSize) {
    bytes += page < 0 ? 0 : pages[page].length;
    offset = 0;
    if (++page == pages.length) {
      pages = Arrays.copyOf(pages, 2 * page + 1);
      pageEnds = Arrays.copyOf(pageEnds, pages.length);
      Arrays.fill(pages, page, pages.length, UNUSED);
    }
    if (recordSize > PAGE_BYTES) {
      largestRecord = Math.max(largestRecord, recordSize);
    }
    if (pages[page].length < recordSize + MAX_PREFETCHED_BYTES) {
      pages[page] = new byte[Math.max(recordSize, PAGE_BYTES) + MAX_PREFETCHED_BYTES];
    }
  }
}
