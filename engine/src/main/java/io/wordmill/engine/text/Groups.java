package io.wordmill.engine.text;

import io.wordmill.engine.base.Bytes;
import io.wordmill.engine.sort.GroupKey;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The distinct groups that a text counts in, nearly always one, as prefixes of a {@link GroupKey}.
 */
final class Groups {
  private byte[] prefixes = new byte[256];

  /** Prefix {@code i} lies from {@code bounds[i]} up to {@code bounds[i + 1]}. */
  private int[] bounds = new int[2];

  private int size;

  /** Filled only when there is a second group. */
  private Set<ByteBuffer> known = Set.of();

  void clear() {
    size = 0;
  }

  void add(byte[] group, int start, int end) {
    int from = bounds[size];
    int to = from + GroupKey.prefixLength(end - start);
    if (to + Bytes.OVERRUN > prefixes.length) {
      prefixes = Arrays.copyOf(prefixes, 2 * (to + Bytes.OVERRUN));
    }
    GroupKey.writePrefix(group, start, end - start, prefixes, from);
    if (size == 1) {
      known = new HashSet<>(List.of(copy(0, from)));
    }
    if (size == 0 || known.add(copy(from, to))) {
      bounds = size + 1 < bounds.length ? bounds : Arrays.copyOf(bounds, 2 * bounds.length);
      bounds[++size] = to;
    }
  }

  int size() {
    return size;
  }

  byte[] prefixes() {
    return prefixes;
  }

  int start(int group) {
    return bounds[group];
  }

  int length(int group) {
    return bounds[group + 1] - bounds[group];
  }

  private ByteBuffer copy(int from, int to) {
    return ByteBuffer.wrap(Arrays.copyOfRange(prefixes, from, to));
  }
}
