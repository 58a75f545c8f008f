package io.wordmill.engine.read;

import io.wordmill.engine.base.Parallel;
import io.wordmill.engine.base.Scan;
import io.wordmill.spec.JobException;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/**
 * Cuts the text of one range into chunks at boundaries.
 *
 * <p>A reader can recognize boundaries only once it has seen {@code lookBehind} bytes. So a range's
 * share runs from the first boundary at least that far past its start, to the first one at least
 * that far past its end, where the next range's share begins.
 */
final class ChunkCutter {
  static final byte[] BYTE_ORDER_MARK = {(byte) 0xef, (byte) 0xbb, (byte) 0xbf};

  /** The least that is read at a time, and so what is usually read past the end of a range. */
  private static final int LEAST_READ = 8 << 10;

  private final TextFile.Opened source;
  private final Boundaries boundaries;
  private final int lookBehind;
  private final boolean startsFile;

  /** What was read past the last chunk, after {@code lookBehind} bytes of that chunk. */
  private byte[] carried = new byte[0];

  /** The offset of the buffer's first byte from where the source started. */
  private long base;

  /** The line ends in earlier chunks, if lines are being numbered. */
  private long lines;

  private int limit;
  private boolean started;
  private boolean sourceEnded;
  private boolean finished;

  ChunkCutter(TextFile.Opened source, Boundaries boundaries, boolean startsFile) {
    this.source = source;
    this.boundaries = boundaries;
    this.lookBehind = boundaries.lookBehind();
    this.startsFile = startsFile;
  }

  boolean isFinished() {
    return finished;
  }

  /** Fills the chunk with the next part of the share, which may be empty. */
  void cut(Chunk chunk) throws IOException {
    chunk.reset(List.of(carried));
    limit = carried.length;
    readMore(chunk);
    int start = started ? lookBehind : findStart(chunk);
    chunk.startsFile = startsFile && !started;
    chunk.holdsElements = source.text() instanceof JsonArrays;
    started = true;
    chunk.origin = source.start().plus(base).plusLines(lines);
    chunk.start = start;
    chunk.end = finished ? start : findEnd(chunk);
    chunk.endsFile = sourceEnded && chunk.end == limit;
    int longest = boundaries.longest();
    if (chunk.end - start > longest
        && boundaries.end(chunk.bytes, start, chunk.end) - start > longest) {
      throw tooLong(chunk);
    }
    if (chunk.origin.line() > 0) {
      lines += Records.lineEnds(chunk.bytes, start, chunk.end);
    }
    if (!finished) {
      carried = Arrays.copyOfRange(chunk.bytes, chunk.end - lookBehind, limit);
      base += chunk.end - lookBehind;
    }
  }

  private int findStart(Chunk chunk) throws IOException {
    if (startsFile) {
      boolean isMarked =
          source.encoding().isUtf8()
              && limit >= BYTE_ORDER_MARK.length
              && Scan.isAt(chunk.bytes, 0, BYTE_ORDER_MARK);
      return isMarked ? BYTE_ORDER_MARK.length : 0;
    }
    while (true) {
      int searchLimit = Math.min(limit, stop());
      int start = firstBoundary(chunk.bytes, lookBehind, searchLimit);
      if (start < searchLimit) {
        return start;
      }
      if (sourceEnded || stop() <= limit) {
        finished = true;
        return 0;
      }
      int dropped = Math.max(limit - lookBehind, 0);
      System.arraycopy(chunk.bytes, dropped, chunk.bytes, 0, limit - dropped);
      base += dropped;
      limit -= dropped;
      readMore(chunk);
    }
  }

  private int findEnd(Chunk chunk) throws IOException {
    int unsearched = Math.max(chunk.start + 1, lookBehind);
    while (true) {
      int end = firstBoundary(chunk.bytes, Math.max(unsearched, stop()), limit);
      if (end < limit || sourceEnded) {
        finished = true;
        return end;
      }
      for (end = limit - 1; end >= unsearched; end--) {
        if (boundaries.isAt(chunk.bytes, end)) {
          return end;
        }
      }
      if (limit - chunk.start > boundaries.longest() + LEAST_READ + lookBehind) {
        throw tooLong(chunk);
      }
      unsearched = Math.max(unsearched, limit);
      readMore(chunk);
    }
  }

  private int firstBoundary(byte[] text, int from, int until) {
    for (int position = from; position < until; position++) {
      if (boundaries.isAt(text, position)) {
        return position;
      }
    }
    return until;
  }

  /** The index in the buffer from which boundaries belong to the next range. */
  private int stop() {
    return Math.clamp(source.lengthInRange() - base, -lookBehind, 1 << 30) + lookBehind;
  }

  private void readMore(Chunk chunk) throws IOException {
    Parallel.stopIfInterrupted();
    int wanted = Math.clamp((long) stop() - limit + LEAST_READ, LEAST_READ, Chunk.BYTES);
    chunk.reserve(limit + wanted);
    int count = source.text().readNBytes(chunk.bytes, limit, wanted);
    limit += count;
    sourceEnded = count < wanted;
  }

  private JobException tooLong(Chunk chunk) {
    return TooLong.of(boundaries, chunk.placeOf(chunk.start));
  }
}
