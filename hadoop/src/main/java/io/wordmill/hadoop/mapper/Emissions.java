package io.wordmill.hadoop.mapper;

import io.wordmill.engine.base.Bytes;
import io.wordmill.engine.read.TooLong;
import io.wordmill.engine.text.WordSink;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Limits;
import io.wordmill.spec.Reason;
import java.util.Arrays;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** Takes what a Mapper writes to its context, and hands it to a sink in batches. */
final class Emissions extends RecordWriter<Object, Object> {
  private static final int BATCH_BYTES = 32 << 10;

  private final WordSink sink;
  private final String mapperName;
  private final OwnFailure failure;
  private final byte[] text = new byte[BATCH_BYTES + Bytes.PADDING];
  private final int[] bounds = new int[2 * WordSink.BATCH_WORDS];
  private int words;
  private int used;

  Emissions(WordSink sink, String mapperName, OwnFailure failure) {
    this.sink = sink;
    this.mapperName = mapperName;
    this.failure = failure;
  }

  /** Synchronized as on Hadoop, where a Mapper may write from threads of its own. */
  @Override
  public synchronized void write(@Nullable Object key, @Nullable Object value) {
    try {
      if (!(key instanceof Text word)) {
        throw wrongType("key", key, "Text");
      }
      if (value instanceof IntWritable amount) {
        add(word, amount.get());
      } else if (value instanceof LongWritable amount) {
        add(word, amount.get());
      } else {
        throw wrongType("value", value, "IntWritable or LongWritable");
      }
    } catch (RuntimeException | OutOfMemoryError e) {
      failure.record(e);
      throw e;
    }
  }

  @Override
  public void close(TaskAttemptContext context) {
    flush();
  }

  synchronized void flush() {
    sink.addAll(text, bounds, words);
    words = 0;
    used = 0;
  }

  private void add(Text word, long amount) {
    int length = word.getLength();
    if (length > BATCH_BYTES) {
      addLong(word, amount);
      return;
    }
    if (words == WordSink.BATCH_WORDS || used + length > BATCH_BYTES) {
      flush();
    }
    System.arraycopy(word.getBytes(), 0, text, used, length);
    if (amount == 1) {
      bounds[2 * words] = used;
      used += length;
      bounds[2 * words + 1] = used;
      words++;
    } else {
      sink.add(text, used, used + length, amount);
    }
  }

  private void addLong(Text word, long amount) {
    int length = word.getLength();
    if (length > Limits.WORD_BYTES) {
      throw TooLong.word("emitted by " + mapperName);
    }
    sink.add(Arrays.copyOf(word.getBytes(), length + Bytes.PADDING), 0, length, amount);
  }

  private JobException wrongType(String role, @Nullable Object emitted, String wanted) {
    return new JobException(
        Reason.MapperFailed,
        "%s emitted %s as a %s, which must be %s"
            .formatted(
                mapperName, emitted == null ? "null" : emitted.getClass().getName(), role, wanted));
  }
}
