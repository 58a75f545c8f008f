package io.wordmill.engine.codec;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.util.Arrays;

/** A moving window on a stream, addressed by bit from the stream's start, highest bit first. */
final class BitWindow implements Closeable {
  private static final int READ_BYTES = 64 << 10;
  private static final int MARK_BITS = 48;
  private static final long MARK_MASK = (1L << MARK_BITS) - 1;

  private final InputStream stream;
  private byte[] bytes = new byte[READ_BYTES];
  private long firstByte;
  private int size;
  private boolean ended;

  BitWindow(InputStream stream) {
    this.stream = stream;
  }

  /** Whether the stream has at least so many bits. */
  boolean has(long bits) throws IOException {
    while (!ended && (firstByte + size) * Byte.SIZE < bits) {
      if (size + READ_BYTES > bytes.length) {
        bytes = Arrays.copyOf(bytes, 2 * bytes.length);
      }
      int count = stream.readNBytes(bytes, size, READ_BYTES);
      size += count;
      ended = count < READ_BYTES;
    }
    return (firstByte + size) * Byte.SIZE >= bits;
  }

  long get(long position, int count) throws IOException {
    if (!has(position + count)) {
      throw new EOFException("the data is cut short");
    }
    return slice(position, position + count).longValue();
  }

  /** Bits that have been read, as one number. */
  BigInteger slice(long from, long until) {
    int start = indexOf(from);
    return new BigInteger(1, bytes, start, indexOf(until - 1) + 1 - start)
        .shiftRight(Math.floorMod(-until, Byte.SIZE))
        .and(BigInteger.ONE.shiftLeft((int) (until - from)).subtract(BigInteger.ONE));
  }

  /** The first position in {@code [from, until)} of either 48-bit mark, or -1. */
  long find(long one, long other, long from, long until) throws IOException {
    long recent = 0;
    for (long end = from / Byte.SIZE * Byte.SIZE + Byte.SIZE;
        end < until + MARK_BITS + Byte.SIZE && has(end);
        end += Byte.SIZE) {
      recent = (recent << Byte.SIZE) | (bytes[indexOf(end - 1)] & 0xff);
      for (int shift = Byte.SIZE - 1; shift >= 0; shift--) {
        long candidate = (recent >>> shift) & MARK_MASK;
        long position = end - shift - MARK_BITS;
        if ((candidate == one || candidate == other) && position >= from && position < until) {
          return position;
        }
      }
    }
    return -1;
  }

  /** Whether all bytes are zero, from the one at this position to the end of the stream. */
  boolean isZeroFrom(long position) throws IOException {
    for (long at = position; has(at + 1); at += Byte.SIZE) {
      if (bytes[indexOf(at)] != 0) {
        return false;
      }
      forgetBefore(at);
    }
    return true;
  }

  /** Lets the window move on. It does so only in large steps, as moving it is a copy. */
  void forgetBefore(long position) {
    int count = Math.min(indexOf(position), size);
    if (count >= READ_BYTES) {
      System.arraycopy(bytes, count, bytes, 0, size - count);
      firstByte += count;
      size -= count;
    }
  }

  @Override
  public void close() throws IOException {
    stream.close();
  }

  private int indexOf(long position) {
    return (int) (position / Byte.SIZE - firstByte);
  }
}
