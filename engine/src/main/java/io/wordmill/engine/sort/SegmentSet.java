package io.wordmill.engine.sort;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Collects a task's segments from any thread. Whenever a tier fills up, its segments are merged
 * into one of the next tier, so open files and merge buffers grow only with the logarithm of the
 * input.
 */
public final class SegmentSet implements SortedWords, Closeable {
  private static final int SEGMENTS_PER_TIER = 512;
  private static final int FILES_PER_TIER = 64;

  /** Segments of huge words fill a tier sooner, because a merge holds one word of each. */
  private static final long CURSOR_BYTES_PER_TIER = 8 << 20;

  /** Cursors over ordinary words never take this much, however many segments there are. */
  private static final long ORDINARY_CURSOR_BYTES = 32 << 20;

  /** Beside its cursors, a merge holds the current word, its escaped form and that compressed. */
  private static final int OUTPUT_CURSORS = 4;

  /** Writes the blocks of a new segment. */
  @FunctionalInterface
  public interface Producer {
    void writeTo(BlockEncoder.Sink blocks) throws IOException;
  }

  private final SegmentSpace space;
  private final List<List<Segment>> tiers = new ArrayList<>();

  /** Held during a merge of huge words, so that only one at a time takes memory. */
  private final Object hugeMerge = new Object();

  private long reservedBytes;

  public SegmentSet(SegmentSpace space) {
    this.space = space;
  }

  /** Sets memory aside, if there is room, for words that are kept in place of segments. */
  public synchronized boolean tryReserve(long bytes) {
    boolean hasRoom = space.tryReserve(bytes);
    reservedBytes += hasRoom ? bytes : 0;
    return hasRoom;
  }

  /** Adds a whole segment, or nothing if the producer fails. */
  public void add(Producer producer) throws IOException {
    addWithoutMerging(producer);
    mergeFullTiers();
  }

  /** For a thread that others wait for. It should call {@link #mergeFullTiers} afterwards. */
  public void addWithoutMerging(Producer producer) throws IOException {
    addToTier(0, build(producer));
  }

  public void mergeFullTiers() throws IOException {
    for (int tier = 0; ; tier++) {
      List<Segment> full = takeIfFull(tier);
      if (full.isEmpty()) {
        return;
      }
      if (cursorBytes(full) > CURSOR_BYTES_PER_TIER) {
        synchronized (hugeMerge) {
          addToTier(tier + 1, replace(full));
        }
      } else {
        addToTier(tier + 1, replace(full));
      }
    }
  }

  /** Lowers the memory budget of all segments, and moves those of this set to disk to meet it. */
  public synchronized void shrinkTo(long bytes) throws IOException {
    space.shrinkTo(bytes);
    // Each would get a file of its own.
    if (space.isOverBudget() && !tiers.isEmpty() && tiers.getFirst().size() >= FILES_PER_TIER) {
      addToTier(1, replace(tiers.set(0, new ArrayList<>())));
    }
    for (Segment segment : segments()) {
      if (space.isOverBudget()) {
        segment.moveToDisk();
      }
    }
  }

  /**
   * Merges segments of huge words in pairs, lowest tiers first, until cursors over all segments
   * take no more than this, or two are left. Call it after the last {@link #add}.
   */
  @Override
  public synchronized void compact(long bytes) throws IOException {
    List<Segment> segments = segments();
    tiers.clear();
    tiers.add(segments);
    while (segments.size() > 2 && cursorBytes(segments) > Math.max(bytes, ORDINARY_CURSOR_BYTES)) {
      segments.addFirst(replace(List.of(segments.removeFirst(), segments.removeFirst())));
    }
  }

  /** The size of all blocks. */
  @Override
  public long bytes() {
    long bytes = 0;
    for (Segment segment : segments()) {
      for (Block block : segment.blocks()) {
        bytes += block.length();
      }
    }
    return bytes;
  }

  @Override
  public List<Slice> slices() {
    return SegmentSlice.cut(segments());
  }

  @Override
  public long bytesPerReader() {
    long largest = 0;
    for (Segment segment : segments()) {
      largest = Math.max(largest, segment.cursorBytes());
    }
    return cursorBytes(segments()) + OUTPUT_CURSORS * largest;
  }

  public synchronized void clear() throws IOException {
    space.unreserve(reservedBytes);
    reservedBytes = 0;
    closeAll(segments());
    tiers.clear();
  }

  @Override
  public void close() throws IOException {
    clear();
  }

  private synchronized List<Segment> segments() {
    List<Segment> segments = new ArrayList<>();
    tiers.forEach(segments::addAll);
    return segments;
  }

  private synchronized void addToTier(int tier, Segment segment) {
    if (tier == tiers.size()) {
      tiers.add(new ArrayList<>());
    }
    tiers.get(tier).add(segment);
  }

  /** Returns the tier's segments if they are due for a merge. */
  private synchronized List<Segment> takeIfFull(int tier) {
    List<Segment> segments = tiers.get(tier);
    int files = 0;
    for (Segment segment : segments) {
      files += segment.hasFile() ? 1 : 0;
    }
    boolean isFull =
        segments.size() >= SEGMENTS_PER_TIER
            || files >= FILES_PER_TIER
            || (segments.size() > 1 && cursorBytes(segments) > CURSOR_BYTES_PER_TIER);
    return isFull ? tiers.set(tier, new ArrayList<>()) : List.of();
  }

  /** Merges segments into a new one, and closes them. */
  private Segment replace(List<Segment> segments) throws IOException {
    try {
      return build(blocks -> merge(segments, blocks));
    } finally {
      closeAll(segments);
    }
  }

  private Segment build(Producer producer) throws IOException {
    Segment segment = new Segment(space);
    try {
      producer.writeTo(segment::append);
      return segment;
    } catch (IOException | RuntimeException e) {
      segment.close();
      throw e;
    }
  }

  private static void merge(List<Segment> segments, BlockEncoder.Sink blocks) throws IOException {
    BlockEncoder encoder = new BlockEncoder(blocks);
    for (Slice slice : SegmentSlice.cut(segments)) {
      encoder.startPartition(slice.partition());
      WordCursor words = slice.open();
      while (words.next()) {
        words.encodeTo(encoder);
      }
    }
    encoder.flush();
  }

  private static long cursorBytes(List<Segment> segments) {
    long bytes = 0;
    for (Segment segment : segments) {
      bytes += segment.cursorBytes();
    }
    return bytes;
  }

  private static void closeAll(List<Segment> segments) throws IOException {
    for (Segment segment : segments) {
      segment.close();
    }
  }
}
