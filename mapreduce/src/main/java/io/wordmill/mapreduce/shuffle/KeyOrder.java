package io.wordmill.mapreduce.shuffle;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapred.JobConf;

/**
 * The job's order of serialized keys.
 *
 * <p>Where both the key's class and its comparator are Hadoop's own, the order is known to be that
 * of the key's bytes, and most comparisons need only a prefix. Any other comparator decides alone,
 * even a subclass of a known one.
 */
public final class KeyOrder {
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  private enum Layout {
    UNKNOWN,
    /** A length of variable size, then bytes. */
    TEXT,
    /** A length of four bytes, then bytes. */
    BYTES,
    /** A signed number, with its high byte first. */
    RISING_NUMBER,
    FALLING_NUMBER
  }

  private final RawComparator<?> comparator;
  private final Layout layout;

  public KeyOrder(JobConf job) {
    comparator = job.getOutputKeyComparator();
    layout = layoutOf(job.getMapOutputKeyClass(), comparator.getClass());
  }

  private static Layout layoutOf(Class<?> key, Class<?> comparator) {
    if (key == Text.class && comparator == Text.Comparator.class) {
      return Layout.TEXT;
    }
    if (key == BytesWritable.class && comparator == BytesWritable.Comparator.class) {
      return Layout.BYTES;
    }
    if ((key == IntWritable.class && comparator == IntWritable.Comparator.class)
        || (key == LongWritable.class && comparator == LongWritable.Comparator.class)) {
      return Layout.RISING_NUMBER;
    }
    if (key == LongWritable.class && comparator == LongWritable.DecreasingComparator.class) {
      return Layout.FALLING_NUMBER;
    }
    return Layout.UNKNOWN;
  }

  public int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
    return comparator.compare(a, aStart, aLength, b, bStart, bLength);
  }

  /** How many bytes of this key {@link #prefix} can look at. */
  public int prefixLength(byte[] bytes, int start, int length) {
    return switch (layout) {
      case UNKNOWN -> 0;
      case TEXT -> length - WritableUtils.decodeVIntSize(bytes[start]);
      case BYTES -> length - Integer.BYTES;
      case RISING_NUMBER, FALLING_NUMBER -> length;
    };
  }

  /**
   * Eight bytes of the key from a depth on, as a signed number. Among keys that agree up to that
   * depth, a smaller prefix means an earlier key, and an equal one says nothing.
   *
   * <p>The array must go on for eight bytes after the key.
   */
  public long prefix(byte[] bytes, int start, int length, int depth) {
    int rest = prefixLength(bytes, start, length) - depth;
    if (rest <= 0) {
      return Long.MIN_VALUE;
    }
    long prefix = (long) LONG.get(bytes, start + length - rest);
    if (rest < Long.BYTES) {
      prefix &= ~(-1L >>> (rest * Byte.SIZE));
    }
    boolean isSigned =
        depth == 0 && (layout == Layout.RISING_NUMBER || layout == Layout.FALLING_NUMBER);
    if (!isSigned) {
      prefix ^= Long.MIN_VALUE;
    }
    return layout == Layout.FALLING_NUMBER ? ~prefix : prefix;
  }
}
