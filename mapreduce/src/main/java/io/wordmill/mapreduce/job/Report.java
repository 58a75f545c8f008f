package io.wordmill.mapreduce.job;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Duration;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DataInputBuffer;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.util.StringUtils;

/**
 * How a step is going, or how it ended.
 *
 * @param counters serialized, as a job keeps them for thousands of tasks. Empty if there are none.
 * @param diagnostics why it failed, with the stack trace
 */
public record Report(State state, float progress, BytesWritable counters, String diagnostics) {
  public enum State {
    RUNNING,
    SUCCEEDED,
    FAILED,
    /** Its JVM ended, perhaps through the fault of another step. */
    LOST
  }

  public static Report of(State state, float progress, Counters counters) {
    return new Report(state, progress, new BytesWritable(WritableUtils.toByteArray(counters)), "");
  }

  public static Report of(State state, String diagnostics) {
    return new Report(state, 0, new BytesWritable(), diagnostics);
  }

  public static Report failed(Throwable error) {
    return of(State.FAILED, "Error: " + StringUtils.stringifyException(error));
  }

  public static Report timedOut(Duration timeout) {
    return of(
        State.FAILED,
        "Error: timed out after %d ms without progress (%s)"
            .formatted(timeout.toMillis(), MRJobConfig.TASK_TIMEOUT));
  }

  public Counters readCounters() throws IOException {
    Counters result = new Counters();
    if (counters.getLength() > 0) {
      DataInputBuffer in = new DataInputBuffer();
      in.reset(counters.getBytes(), counters.getLength());
      result.readFields(in);
    }
    return result;
  }

  public static Report read(DataInput in) throws IOException {
    BytesWritable counters = new BytesWritable();
    counters.readFields(in);
    return new Report(State.valueOf(in.readUTF()), in.readFloat(), counters, Text.readString(in));
  }

  public void write(DataOutput out) throws IOException {
    counters.write(out);
    out.writeUTF(state.name());
    out.writeFloat(progress);
    Text.writeString(out, diagnostics);
  }
}
