package io.wordmill.mapreduce.shuffle;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.util.Progress;
import org.apache.hadoop.util.Progressable;

/**
 * The groups of several segments in one order. Equal keys come in the order of their segments, so a
 * job's output is the same on every run.
 *
 * <p>It is a tree of losers: each inner node holds the reader that lost the match there, and moving
 * on replays only the matches on the winner's path.
 */
public final class MergedGroups extends KeyGroups implements Closeable {
  private static final int NOT_STARTED = -1;

  private final KeyOrder order;
  private final Progressable heartbeat;
  private final Progress progress = new Progress();
  private final long totalBytes;

  private final SegmentReader[] readers;
  private final long[] prefixes;
  private final boolean[] ended;
  private final int[] losers;
  private int winner = NOT_STARTED;

  MergedGroups(
      FileSystem files, List<MapOutputSegment> segments, KeyOrder order, Progressable heartbeat)
      throws IOException {
    this.order = order;
    this.heartbeat = heartbeat;
    totalBytes = segments.stream().mapToLong(MapOutputSegment::length).sum();
    readers = new SegmentReader[segments.size()];
    prefixes = new long[readers.length];
    ended = new boolean[readers.length];
    losers = new int[readers.length];
    try {
      for (int i = 0; i < readers.length; i++) {
        readers[i] = new SegmentReader(files, segments.get(i), this::reportProgress);
      }
    } catch (IOException e) {
      close();
      throw e;
    }
  }

  /** The share of the segments that has been read. */
  public Progress progress() {
    return progress;
  }

  @Override
  public boolean next() throws IOException {
    if (readers.length == 0) {
      return false;
    }
    winner = winner == NOT_STARTED ? play(1) : replay(winner);
    if (ended[winner]) {
      return false;
    }
    KeyGroups first = readers[winner];
    bytes = first.bytes;
    keyStart = first.keyStart;
    keyLength = first.keyLength;
    valuesStart = first.valuesStart;
    valuesEnd = first.valuesEnd;
    return true;
  }

  @Override
  public void close() {
    IOUtils.closeStreams(readers);
  }

  /**
   * Starts the readers under a node, and returns their winner. The leaves follow the inner nodes.
   */
  private int play(int node) throws IOException {
    if (node >= readers.length) {
      advance(node - readers.length);
      return node - readers.length;
    }
    int left = play(2 * node);
    int right = play(2 * node + 1);
    boolean leftWins = precedes(left, right);
    losers[node] = leftWins ? right : left;
    return leftWins ? left : right;
  }

  private int replay(int reader) throws IOException {
    advance(reader);
    int best = reader;
    for (int node = (reader + readers.length) / 2; node > 0; node /= 2) {
      int rival = losers[node];
      if (precedes(rival, best)) {
        losers[node] = best;
        best = rival;
      }
    }
    return best;
  }

  private void advance(int index) throws IOException {
    KeyGroups reader = readers[index];
    if (reader.next()) {
      prefixes[index] = order.prefix(reader.bytes, reader.keyStart, reader.keyLength, 0);
    } else {
      prefixes[index] = Long.MAX_VALUE;
      ended[index] = true;
    }
  }

  private boolean precedes(int first, int second) {
    if (prefixes[first] != prefixes[second]) {
      return prefixes[first] < prefixes[second];
    }
    if (ended[first] || ended[second]) {
      return ended[second];
    }
    KeyGroups a = readers[first];
    KeyGroups b = readers[second];
    int sign = order.compare(a.bytes, a.keyStart, a.keyLength, b.bytes, b.keyStart, b.keyLength);
    return sign < 0 || (sign == 0 && first < second);
  }

  private void reportProgress() {
    long bytesRead = 0;
    for (SegmentReader reader : readers) {
      bytesRead += reader.bytesRead();
    }
    progress.set((float) bytesRead / totalBytes);
    heartbeat.progress();
  }
}
