package io.wordmill.mapreduce.shuffle;

import java.io.IOException;

/**
 * A cursor over sorted map output. Each group is a serialized key and some of its values, in the
 * encoding of {@link Values}. A key with many values takes several groups in a row, so none is
 * large.
 *
 * <p>The fields describe the current group, and hold until {@link #next} is called again.
 */
public abstract class KeyGroups {
  protected byte[] bytes = new byte[0];
  protected int keyStart;
  protected int keyLength;
  protected int valuesStart;
  protected int valuesEnd;

  /** Moves to the next group, or returns false at the end. */
  public abstract boolean next() throws IOException;
}
