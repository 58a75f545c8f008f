package io.wordmill.mapreduce.programs;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.RawComparator;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.VIntWritable;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableComparable;
import org.apache.hadoop.io.WritableComparator;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Partitioner;
import org.apache.hadoop.mapreduce.Reducer;

/**
 * The parts of a job over seeded random records, in both APIs. Each line of its input is a seed.
 *
 * <p>A value is a number with padding. The combiner and the reducer add the numbers, and the
 * reducer also hashes the keys of its group in their order, so the output shows any lost, doubled
 * or misplaced record but not the order of one key's values.
 */
@SuppressWarnings("SameNameButDifferent") // Hadoop has a Context in Mapper and in Reducer.
public final class RandomRecords {
  public static final String RECORDS = "random.records";
  public static final String KEYS = "random.keys";
  public static final String VALUES = "random.values";
  public static final String STEM = "random.stem";

  public static final List<Class<? extends Writable>> KEY_TYPES =
      List.of(
          Text.class,
          BytesWritable.class,
          IntWritable.class,
          LongWritable.class,
          VIntWritable.class,
          Pair.class,
          NullWritable.class);

  private static final byte[] ALPHABET = {0, 1, 'a', 'b', 127, -128, -1};

  private RandomRecords() {}

  private interface Sink {
    void write(Writable key, BytesWritable value) throws IOException, InterruptedException;
  }

  private static void generate(JobConf job, Text seed, Sink sink)
      throws IOException, InterruptedException {
    SplittableRandom random = new SplittableRandom(Long.parseLong(seed.toString()));
    Class<?> type = job.getMapOutputKeyClass();
    int keys = job.getInt(KEYS, 0);
    int values = job.getInt(VALUES, 0);
    int stem = job.getInt(STEM, 0);
    for (int i = job.getInt(RECORDS, 0); i > 0; i--) {
      // Some values are larger than a block, and a few than the whole sort buffer.
      int padding = random.nextInt(2000) == 0 ? 1 << random.nextInt(21) : 0;
      sink.write(key(type, random.nextInt(keys), stem), value(1 + random.nextInt(values), padding));
    }
  }

  private static Writable key(Class<?> type, int id, int stem) {
    SplittableRandom random = new SplittableRandom(id);
    long number = random.nextLong() >> random.nextInt(64);
    byte[] bytes = new byte[stem + random.nextInt(14)];
    for (int i = stem; i < bytes.length; i++) {
      bytes[i] = ALPHABET[random.nextInt(ALPHABET.length)];
    }
    return switch (type.getSimpleName()) {
      case "Text" -> new Text(bytes);
      case "BytesWritable" -> new BytesWritable(bytes);
      case "IntWritable" -> new IntWritable((int) number);
      case "LongWritable" -> new LongWritable(number);
      case "VIntWritable" -> new VIntWritable((int) number);
      case "Pair" -> new Pair(id % 50, number);
      default -> NullWritable.get();
    };
  }

  private static BytesWritable value(long number, int padding) {
    return new BytesWritable(ByteBuffer.allocate(Long.BYTES + padding).putLong(number).array());
  }

  private static long sum(Iterator<BytesWritable> values, Runnable afterEach) {
    long sum = 0;
    while (values.hasNext()) {
      sum += ByteBuffer.wrap(values.next().getBytes()).getLong();
      afterEach.run();
    }
    return sum;
  }

  private static Text describe(Writable key, Iterator<BytesWritable> values) {
    String first = HexFormat.of().formatHex(WritableUtils.toByteArray(key));
    int[] lastAndAll = {key.hashCode(), 0};
    long sum =
        sum(
            values,
            () -> {
              if (key.hashCode() != lastAndAll[0]) {
                lastAndAll[0] = key.hashCode();
                lastAndAll[1] = 31 * lastAndAll[1] + key.hashCode();
              }
            });
    return new Text(first + " " + sum + " " + lastAndAll[1]);
  }

  /** A key with no raw comparator of its own. */
  public static final class Pair implements WritableComparable<Pair> {
    private int group;
    private long rank;

    public Pair() {}

    Pair(int group, long rank) {
      this.group = group;
      this.rank = rank;
    }

    @Override
    public void write(DataOutput out) throws IOException {
      out.writeLong(rank);
      WritableUtils.writeVInt(out, group);
    }

    @Override
    public void readFields(DataInput in) throws IOException {
      rank = in.readLong();
      group = WritableUtils.readVInt(in);
    }

    @Override
    public int compareTo(Pair other) {
      return group != other.group
          ? Integer.compare(group, other.group)
          : Long.compare(other.rank, rank);
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Pair pair && compareTo(pair) == 0;
    }

    @Override
    public int hashCode() {
      return 31 * Long.hashCode(rank) + group;
    }
  }

  public static final class ByGroup extends WritableComparator {
    public ByGroup() {
      super(Pair.class, true);
    }

    @Override
    @SuppressWarnings("rawtypes")
    public int compare(WritableComparable a, WritableComparable b) {
      return Integer.compare(((Pair) a).group, ((Pair) b).group);
    }
  }

  /** A subclass of a comparator whose order the runner knows, with the opposite order. */
  public static final class FallingText extends Text.Comparator {
    @Override
    public int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
      return super.compare(b, bStart, bLength, a, aStart, aLength);
    }

    @Override
    @SuppressWarnings("rawtypes")
    public int compare(WritableComparable a, WritableComparable b) {
      return super.compare(b, a);
    }
  }

  /** By the last byte first, whatever the type. */
  public static final class Backwards implements RawComparator<Writable> {
    @Override
    public int compare(byte[] a, int aStart, int aLength, byte[] b, int bStart, int bLength) {
      for (int i = 1; i <= Math.min(aLength, bLength); i++) {
        if (a[aStart + aLength - i] != b[bStart + bLength - i]) {
          return a[aStart + aLength - i] - b[bStart + bLength - i];
        }
      }
      return aLength - bLength;
    }

    @Override
    public int compare(Writable first, Writable second) {
      byte[] a = WritableUtils.toByteArray(first);
      byte[] b = WritableUtils.toByteArray(second);
      return compare(a, 0, a.length, b, 0, b.length);
    }
  }

  /** Sends one key to several reducers, by its values. */
  public static final class ByValue extends Partitioner<Writable, BytesWritable>
      implements org.apache.hadoop.mapred.Partitioner<Writable, BytesWritable> {
    @Override
    public int getPartition(Writable key, BytesWritable value, int partitions) {
      return Math.floorMod(key.hashCode() + value.getBytes()[Long.BYTES - 1], partitions);
    }

    @Override
    public void configure(JobConf job) {}
  }

  public static final class NewMapper extends Mapper<Object, Text, Writable, BytesWritable> {
    @Override
    protected void map(Object offset, Text seed, Context context)
        throws IOException, InterruptedException {
      generate((JobConf) context.getConfiguration(), seed, context::write);
    }
  }

  public static final class NewCombiner
      extends Reducer<Writable, BytesWritable, Writable, BytesWritable> {
    @Override
    protected void reduce(Writable key, Iterable<BytesWritable> values, Context context)
        throws IOException, InterruptedException {
      context.write(key, value(sum(values.iterator(), () -> {}), 0));
    }
  }

  public static final class NewReducer
      extends Reducer<Writable, BytesWritable, Text, NullWritable> {
    @Override
    protected void reduce(Writable key, Iterable<BytesWritable> values, Context context)
        throws IOException, InterruptedException {
      context.write(describe(key, values.iterator()), NullWritable.get());
    }
  }

  public static final class OldMapper extends MapReduceBase
      implements org.apache.hadoop.mapred.Mapper<Object, Text, Writable, BytesWritable> {
    private JobConf job;

    @Override
    public void configure(JobConf job) {
      this.job = job;
    }

    @Override
    public void map(
        Object offset,
        Text seed,
        OutputCollector<Writable, BytesWritable> output,
        Reporter reporter)
        throws IOException {
      try {
        generate(job, seed, output::collect);
      } catch (InterruptedException e) {
        throw new IOException(e);
      }
    }
  }

  public static final class OldCombiner extends MapReduceBase
      implements org.apache.hadoop.mapred.Reducer<
          Writable, BytesWritable, Writable, BytesWritable> {
    @Override
    public void reduce(
        Writable key,
        Iterator<BytesWritable> values,
        OutputCollector<Writable, BytesWritable> output,
        Reporter reporter)
        throws IOException {
      output.collect(key, value(sum(values, () -> {}), 0));
    }
  }

  public static final class OldReducer extends MapReduceBase
      implements org.apache.hadoop.mapred.Reducer<Writable, BytesWritable, Text, NullWritable> {
    @Override
    public void reduce(
        Writable key,
        Iterator<BytesWritable> values,
        OutputCollector<Text, NullWritable> output,
        Reporter reporter)
        throws IOException {
      output.collect(describe(key, values), NullWritable.get());
    }
  }
}
