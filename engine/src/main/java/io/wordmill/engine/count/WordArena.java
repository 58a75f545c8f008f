package io.wordmill.engine.count;

import io.wordmill.engine.base.Bytes;
import io.wordmill.engine.sort.MergeCursor;
import java.util.Arrays;

/**
 * Words with their counts, laid end to end in pages that are reused and never copied. A record is a
 * spare byte for {@link #prefetch}, a count, a length and the word. Its reference is a page number
 * and an offset. Records are aligned, so that a reference leaves more bits of a {@link HashIndex}
 * slot for the tag.
 */
final class WordArena {
  private static final int COUNT_AT = 1;
  private static final int LENGTH_AT = COUNT_AT + Long.BYTES;
  static final int HEADER_BYTES = LENGTH_AT + Integer.BYTES;

  /** Refers to an empty record before the first, which equals no long word. */
  static final int NONE = HashIndex.NONE;

  private static final int ALIGNMENT = Long.BYTES;

  /** Enough for a prefetch to keep the memory busy. */
  static final int PREFETCH_RECORDS = 256;

  private static final int OFFSET_BITS = 15;
  static final int PAGE_BYTES = ALIGNMENT << OFFSET_BITS;

  private static final int CACHE_LINE_BYTES = 64;

  /** A record of this size lies in three cache lines about a third of the time. */
  private static final int MAX_TWO_LINE_BYTES = 88;

  private static final int PAGE_PADDING = Bytes.PADDING + CACHE_LINE_BYTES;

  /**
   * Holds the record {@link #NONE}, and stands for pages that are not allocated. Prefetching writes
   * to it, so threads that shared one would contend for its cache line.
   */
  private final byte[] emptyPage = new byte[PAGE_PADDING];

  private byte[][] pages = {emptyPage};
  private int[] pageEnds = {0};
  private int page;
  private int offset = PAGE_BYTES;
  private long bytes;
  private int records;
  private int largestRecord;

  /** Takes what prefetching reads, so that the compiler cannot leave the reads out. */
  @SuppressWarnings("unused")
  private int prefetched;

  static int start(int reference) {
    return offset(reference) + HEADER_BYTES;
  }

  byte[] page(int reference) {
    return pages[reference >>> OFFSET_BITS];
  }

  int length(int reference) {
    return Bytes.getInt(page(reference), offset(reference) + LENGTH_AT);
  }

  long span(int reference) {
    return LongWord.span(start(reference), length(reference));
  }

  /** The record that came after this one. There must be one. */
  int next(int reference) {
    int number = reference >>> OFFSET_BITS;
    int end = offset(reference) + recordBytes(length(reference));
    return end < pageEnds[number] ? reference(number, end) : reference(number + 1, 0);
  }

  long count(int reference) {
    return Bytes.getLong(page(reference), offset(reference) + COUNT_AT);
  }

  byte[] copy(int reference) {
    return Arrays.copyOfRange(
        page(reference), start(reference), start(reference) + length(reference));
  }

  /** Adds to a record's count if its word is this long word, and returns whether it is. */
  boolean countIfEqual(int reference, byte[] text, long span, long amount) {
    return countIfEqual(page(reference), offset(reference), text, span, amount);
  }

  /** Counts each word that equals its candidate. Lists the others, and says how many. */
  int countMatches(LongBatch batch, int[] candidates, int[] misses) {
    byte[][] all = pages;
    byte[] text = batch.text;
    long[] spans = batch.spans;
    long[] counts = batch.counts;
    int missed = 0;
    for (int word = 0, words = batch.size; word < words; word++) {
      int reference = candidates[word];
      byte[] page = all[reference >>> OFFSET_BITS];
      if (!countIfEqual(page, offset(reference), text, spans[word], counts[word])) {
        misses[missed++] = word;
      }
    }
    return missed;
  }

  private static boolean countIfEqual(byte[] page, int at, byte[] text, long span, long amount) {
    int length = LongWord.length(span);
    boolean isSameLength = Bytes.getInt(page, at + LENGTH_AT) == length;
    // Compare bytes before lengths where the padding allows. If lengths came first, a byte mismatch
    // would be so rare that the JIT would omit that branch, and recompile later.
    if ((length > Bytes.PADDING && !isSameLength)
        || !LongWord.equal(page, at + HEADER_BYTES, text, LongWord.start(span), length)
        || !isSameLength) {
      return false;
    }
    Bytes.putLong(page, at + COUNT_AT, MergeCursor.sum(Bytes.getLong(page, at + COUNT_AT), amount));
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
    int size = recordBytes(length);
    if (size > PAGE_BYTES - offset) {
      turnPage(size);
    }
    int reference = reference(page, offset);
    Bytes.putLong(pages[page], offset + COUNT_AT, count);
    Bytes.putInt(pages[page], offset + LENGTH_AT, length);
    offset += size;
    records++;
    pageEnds[page] = offset;
    return reference;
  }

  /**
   * Brings records into cache, in tight loops so that their misses overlap. Java has no prefetch
   * instruction. A write to a spare byte comes closer to one than a read, as nothing waits for it.
   */
  void prefetch(int[] references, int from, int to) {
    prefetchStarts(pages, references, from, to);
    if (bytes() > (long) MAX_TWO_LINE_BYTES * records) {
      prefetched = prefetchMiddles(pages, references, from, to);
    }
    prefetchEnds(pages, references, from, to);
  }

  private static void prefetchStarts(byte[][] pages, int[] references, int from, int to) {
    for (int i = from; i < to; i++) {
      pages[references[i] >>> OFFSET_BITS][offset(references[i])] = 0;
    }
  }

  /** A word has no spare byte, so this reads. */
  private static int prefetchMiddles(byte[][] pages, int[] references, int from, int to) {
    int sum = 0;
    for (int i = from; i < to; i++) {
      sum += pages[references[i] >>> OFFSET_BITS][offset(references[i]) + CACHE_LINE_BYTES];
    }
    return sum;
  }

  /** After a record comes the spare byte of the next, or free space. */
  private static void prefetchEnds(byte[][] pages, int[] references, int from, int to) {
    for (int i = from; i < to; i++) {
      byte[] page = pages[references[i] >>> OFFSET_BITS];
      int at = offset(references[i]);
      page[at + recordBytes(Bytes.getInt(page, at + LENGTH_AT))] = 0;
    }
  }

  /** Lists the reference of every record, in order of arrival. */
  void listInto(int[] references) {
    for (int i = 0, reference = NONE; i < records; i++) {
      reference = next(reference);
      references[i] = reference;
    }
  }

  int[] references() {
    int[] references = new int[records];
    listInto(references);
    return references;
  }

  int records() {
    return records;
  }

  /** Takes over another arena's pages, and returns what must be added to its references. */
  int adopt(WordArena other) {
    int shift = reference(page, 0);
    if (other.page > 0) {
      pages = Arrays.copyOf(pages, page + 1 + other.page);
      pageEnds = Arrays.copyOf(pageEnds, pages.length);
      System.arraycopy(other.pages, 1, pages, page + 1, other.page);
      System.arraycopy(other.pageEnds, 1, pageEnds, page + 1, other.page);
      bytes = bytes() + other.bytes;
      page += other.page;
      offset = other.offset;
      records += other.records;
    }
    return shift;
  }

  /** The bytes of the pages in use. */
  long bytes() {
    return page == 0 ? 0 : bytes + offset;
  }

  /** The size of the largest record that needed a page of its own, or 0. */
  int largestRecord() {
    return largestRecord;
  }

  void clear() {
    for (int i = 0; i <= page; i++) {
      if (pages[i].length > PAGE_BYTES + PAGE_PADDING) {
        pages[i] = emptyPage;
      }
    }
    page = 0;
    offset = PAGE_BYTES;
    bytes = 0;
    records = 0;
    largestRecord = 0;
  }

  private static int reference(int page, int offset) {
    return (page << OFFSET_BITS) | (offset / ALIGNMENT);
  }

  private static int offset(int reference) {
    return (reference & ((1 << OFFSET_BITS) - 1)) * ALIGNMENT;
  }

  static int recordBytes(int length) {
    return (HEADER_BYTES + length + ALIGNMENT - 1) & -ALIGNMENT;
  }

  /** A word that is larger than a page gets a larger page of its own. */
  private void turnPage(int recordSize) {
    bytes += page == 0 ? 0 : pages[page].length;
    offset = 0;
    if (++page == pages.length) {
      pages = Arrays.copyOf(pages, 2 * page + 1);
      pageEnds = Arrays.copyOf(pageEnds, pages.length);
      Arrays.fill(pages, page, pages.length, emptyPage);
    }
    if (recordSize > PAGE_BYTES) {
      largestRecord = Math.max(largestRecord, recordSize);
    }
    if (pages[page].length < Math.max(recordSize, PAGE_BYTES) + PAGE_PADDING) {
      pages[page] = new byte[Math.max(recordSize, PAGE_BYTES) + PAGE_PADDING];
    }
  }
}
