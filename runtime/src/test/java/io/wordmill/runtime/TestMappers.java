package io.wordmill.runtime;

import java.io.IOException;
import java.net.ConnectException;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/** Mappers with the habits and the mistakes of real ones. */
final class TestMappers {
  private TestMappers() {}

  abstract static class Base extends Mapper<LongWritable, Text, Text, IntWritable> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      emit(context, line.toString(), 1);
    }

    void emit(Context context, String word, int amount) throws IOException, InterruptedException {
      context.write(new Text(word), new IntWritable(amount));
    }
  }

  /** Emits everything that it is told about its split. */
  static final class Witness extends Base {
    private String split;
    private int lines;

    @Override
    protected void setup(Context context) throws IOException, InterruptedException {
      FileSplit own = (FileSplit) context.getInputSplit();
      split = own.getPath() + ":" + own.getStart() + "+" + own.getLength();
      emit(context, context.getConfiguration().get("greeting"), 1);
    }

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      emit(context, split + " " + offset + " " + line, 1);
      lines++;
    }

    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
      emit(context, split, lines);
    }
  }

  /** Sums in a static map that it never clears, which is right with a JVM for each split. */
  static final class StaticCombiner extends Base {
    private static final Map<String, Integer> SUMS = new HashMap<>();

    @Override
    protected void map(LongWritable offset, Text line, Context context) {
      SUMS.merge(line.toString(), 1, Integer::sum);
    }

    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
      for (Map.Entry<String, Integer> sum : SUMS.entrySet()) {
        emit(context, sum.getKey(), sum.getValue());
      }
    }
  }

  static final class StaticTotal extends Base {
    private static final IntWritable TOTAL = new IntWritable();

    @Override
    protected void map(LongWritable offset, Text line, Context context) {
      TOTAL.set(TOTAL.get() + 1);
    }

    @Override
    protected void cleanup(Context context) throws IOException, InterruptedException {
      context.write(new Text("lines"), TOTAL);
    }
  }

  /** Reads lines of a word and an amount. */
  static final class Amounts extends Mapper<Object, Text, Text, LongWritable> {
    enum Lines {
      SEEN
    }

    @Override
    protected void map(Object offset, Text line, Context context)
        throws IOException, InterruptedException {
      String[] fields = line.toString().split(" ", -1);
      context.write(new Text(fields[0]), new LongWritable(Long.parseLong(fields[1])));
      context.getCounter(Lines.SEEN).increment(1);
    }
  }

  static final class NeedsSideFile extends Base {
    @Override
    protected void setup(Context context) throws IOException {
      IOException failure = new ConnectException("secret");
      if (context.getConfiguration().getBoolean("wrap", false)) {
        throw new IllegalStateException(failure);
      }
      throw failure;
    }
  }

  /** Spends at least one tick of the clock on each line, and emits nothing. */
  static final class Slow extends Base {
    @Override
    protected void map(LongWritable offset, Text line, Context context) {
      long start = System.currentTimeMillis();
      while (System.currentTimeMillis() == start) {
        Thread.onSpinWait();
      }
    }
  }

  static final class Talkative extends Base {
    @Override
    protected void setup(Context context) {
      System.out.println("hello");
    }
  }

  static final class Quitter extends Base {
    @Override
    protected void setup(Context context) {
      System.exit(0);
    }
  }

  static final class Swallower extends Base {
    @Override
    public void run(Context context) {
      try {
        super.run(context);
      } catch (IOException | InterruptedException | RuntimeException e) {
        context.getCounter("errors", "ignored").increment(1);
      }
    }
  }

  static final class CounterPerLine extends Base {
    @Override
    protected void map(LongWritable offset, Text line, Context context) {
      context.getCounter("offsets", offset.toString()).increment(1);
    }
  }

  static final class Fractions extends Mapper<Object, Text, Text, DoubleWritable> {
    @Override
    protected void map(Object offset, Text line, Context context)
        throws IOException, InterruptedException {
      context.write(line, new DoubleWritable(0.5));
    }
  }

  static final class TextKeys extends Mapper<Text, Text, Text, IntWritable> {
    @Override
    protected void map(Text key, Text line, Context context)
        throws IOException, InterruptedException {
      context.write(key, new IntWritable(1));
    }
  }

  static final class NeedsArgument extends Base {
    NeedsArgument(int argument) {}
  }
}
