package io.wordmill.mapreduce.sort;

import io.wordmill.mapreduce.shuffle.Merger;
import java.io.IOException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.hadoop.mapred.MapOutputCollector;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.jspecify.annotations.Nullable;

/**
 * Hadoop's collector plug-in: takes a Mapper's records, and spills them whenever the buffer is
 * full.
 *
 * <p>Its methods are synchronized, as Hadoop's are, because a Mapper may write from several
 * threads.
 */
@SuppressWarnings("NullAway.Init") // Hadoop calls init first.
public final class MapperOutput<K, V> implements MapOutputCollector<K, V> {
  /** Buffers of finished tasks. Reusing one saves growing it, and collecting it. */
  private static final Queue<SortBuffer> IDLE_BUFFERS = new ConcurrentLinkedQueue<>();

  private Context task;
  private int partitions;
  private RecordSerializer<K, V> record;
  private Spills<K, V> spills;
  private Counter outputRecords;
  private Counter outputBytes;

  /** Null once the output is complete, or has failed. */
  private @Nullable SortBuffer buffer;

  @Override
  public synchronized void init(Context context) throws IOException, ClassNotFoundException {
    task = context;
    partitions = context.getJobConf().getNumReduceTasks();
    record = new RecordSerializer<>(context.getJobConf());
    spills = new Spills<>(context);
    outputRecords = context.getReporter().getCounter(TaskCounter.MAP_OUTPUT_RECORDS);
    outputBytes = context.getReporter().getCounter(TaskCounter.MAP_OUTPUT_BYTES);

    int budget = Merger.sortBufferBytes(context.getJobConf());
    SortBuffer idle = IDLE_BUFFERS.poll();
    buffer = idle != null && idle.budget() == budget ? idle : new SortBuffer(budget);
  }

  @Override
  public synchronized void collect(K key, V value, int partition)
      throws IOException, InterruptedException {
    SortBuffer open = buffer;
    if (open == null) {
      throw closed();
    }
    if (partition < 0 || partition >= partitions) {
      throw new IOException("Illegal partition for " + key + " (" + partition + ")");
    }
    record.serialize(key, value);
    int length = record.keyLength() + record.valueLength();
    if (!open.hasRoomFor(length)) {
      // If this fails and the Mapper swallows the exception, its task must still fail.
      buffer = null;
      spills.spill(open);
      buffer = open;
    }
    open.add(partition, record.bytes(), record.keyLength(), record.valueLength());
    outputRecords.increment(1);
    outputBytes.increment(length);
    task.getReporter().progress();
  }

  @Override
  public synchronized void flush() throws IOException, InterruptedException {
    SortBuffer last = buffer;
    buffer = null;
    try (Spills<K, V> output = spills) {
      if (last == null) {
        throw closed();
      }
      output.spill(last);
      IDLE_BUFFERS.add(last);
      output.finish();
    }
  }

  @Override
  public synchronized void close() throws IOException {
    buffer = null;
    spills.close();
  }

  private static IOException closed() {
    return new IOException("the map's output is closed, or an earlier spill failed");
  }
}
