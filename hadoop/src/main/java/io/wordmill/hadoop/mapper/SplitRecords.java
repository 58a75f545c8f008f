package io.wordmill.hadoop.mapper;

import io.wordmill.engine.plan.FileRange;
import io.wordmill.engine.read.LineReader;
import java.io.IOException;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** The offsets and lines of one split, as a Mapper's context asks for them. */
final class SplitRecords extends RecordReader<Object, Object> {
  private final LineReader lines;
  private final FileRange split;
  private final Runnable heartbeat;
  private final OwnFailure failure;
  private final LongWritable key = new LongWritable();
  private final Text value = new Text();
  private long count;
  private long lastHeartbeatMillis;
  private boolean isAtLine;

  SplitRecords(LineReader lines, FileRange split, Runnable heartbeat, OwnFailure failure) {
    this.lines = lines;
    this.split = split;
    this.heartbeat = heartbeat;
    this.failure = failure;
  }

  long count() {
    return count;
  }

  /** Where the Mapper is, for a message. */
  String place() {
    String path = split.file().path();
    if (isAtLine) {
      return "at offset " + lines.offset() + " of " + path;
    }
    return (count == 0 ? "before" : "after") + " the lines of " + path;
  }

  @Override
  public boolean nextKeyValue() throws IOException {
    try {
      isAtLine = !failure.hasHappened() && lines.next();
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      failure.record(e);
      throw e;
    }
    if (isAtLine) {
      key.set(lines.offset());
      value.set(lines.bytes(), lines.start(), lines.end() - lines.start());
      count++;
      sendHeartbeat();
    }
    return isAtLine;
  }

  /** A slow Mapper may spend hours on one buffer. A fast one must not contend for the listener. */
  private void sendHeartbeat() {
    long now = System.currentTimeMillis();
    if (now != lastHeartbeatMillis) {
      lastHeartbeatMillis = now;
      heartbeat.run();
    }
  }

  @Override
  public Object getCurrentKey() {
    return key;
  }

  @Override
  public Object getCurrentValue() {
    return value;
  }

  @Override
  public float getProgress() {
    return Math.clamp((float) (key.get() - split.start()) / Math.max(split.length(), 1), 0, 1);
  }

  @Override
  public void initialize(InputSplit ignored, TaskAttemptContext context) {}

  @Override
  public void close() throws IOException {
    lines.close();
  }
}
