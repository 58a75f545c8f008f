package io.wordmill.mapreduce.shuffle;

import java.io.IOException;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.mapred.RawKeyValueIterator;
import org.apache.hadoop.util.Progress;

/** Groups as the key and value pairs that Hadoop feeds to a combiner or a Reducer. */
public final class KeyValuePairs implements RawKeyValueIterator {
  private final KeyGroups groups;
  private final Progress progress;
  private final DataInputBuffer key = new DataInputBuffer();
  private final DataInputBuffer value = new DataInputBuffer();

  private int position;
  private int end;
  private int repeats;

  public KeyValuePairs(KeyGroups groups, Progress progress) {
    this.groups = groups;
    this.progress = progress;
  }

  /** Hadoop copies from the two buffers and does not move them, so a repeat needs no reset. */
  @Override
  public boolean next() throws IOException {
    if (repeats > 0) {
      repeats--;
      return true;
    }
    if (position == end && !nextGroup()) {
      return false;
    }
    byte[] bytes = groups.bytes;
    int length = Values.readLength(bytes, position);
    int start = position + Values.lengthSize(length);
    value.reset(bytes, start, length);
    repeats = Byte.toUnsignedInt(bytes[start + length]) - 1;
    position = start + length + 1;
    return true;
  }

  private boolean nextGroup() throws IOException {
    if (!groups.next()) {
      return false;
    }
    key.reset(groups.bytes, groups.keyStart, groups.keyLength);
    position = groups.valuesStart;
    end = groups.valuesEnd;
    return true;
  }

  @Override
  public DataInputBuffer getKey() {
    return key;
  }

  @Override
  public DataInputBuffer getValue() {
    return value;
  }

  @Override
  public Progress getProgress() {
    return progress;
  }

  @Override
  public void close() {}
}
