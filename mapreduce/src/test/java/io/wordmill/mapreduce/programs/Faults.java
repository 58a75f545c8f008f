package io.wordmill.mapreduce.programs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;

/** A word count that goes wrong where its input says so. */
@SuppressWarnings("SameNameButDifferent") // Hadoop has a Context in Mapper and in Reducer.
public final class Faults {
  /** A directory in which a task that hangs leaves a file named after its JVM's process id. */
  public static final String SIGNALS = "faults.signals";

  /** "task" or "job": the commit after which, or in which, the JVM ends. */
  public static final String HALT_IN_COMMIT = "faults.commit";

  private Faults() {}

  /** A word such as {@code throw2} goes wrong in the first two attempts of its task. */
  private static void obey(String word, TaskAttemptContext context)
      throws IOException, InterruptedException {
    Matcher order = Pattern.compile("([a-z]+)(\\d)").matcher(word);
    if (!order.matches()
        || context.getTaskAttemptID().getId() >= Integer.parseInt(order.group(2))) {
      return;
    }
    switch (order.group(1)) {
      case "throw" -> throw new IllegalStateException("thrown on purpose");
      case "exit" -> System.exit(0);
      case "halt" -> Runtime.getRuntime().halt(7);
      case "hang" -> {
        Path signals = Path.of(context.getConfiguration().get(SIGNALS));
        Files.writeString(signals.resolve(Long.toString(ProcessHandle.current().pid())), "");
        new CountDownLatch(1).await();
      }
      default -> throw new IllegalArgumentException(word);
    }
  }

  /** Emits each line, and then obeys it unless it starts with "reduce ". */
  public static final class FaultyMapper extends Mapper<Object, Text, Text, IntWritable> {
    @Override
    protected void map(Object offset, Text line, Context context)
        throws IOException, InterruptedException {
      context.write(line, new IntWritable(1));
      obey(line.toString(), context);
    }
  }

  public static final class FaultyReducer extends Reducer<Text, IntWritable, Text, IntWritable> {
    @Override
    protected void reduce(Text word, Iterable<IntWritable> ones, Context context)
        throws IOException, InterruptedException {
      int count = 0;
      for (IntWritable one : ones) {
        count += one.get();
      }
      context.write(word, new IntWritable(count));
      if (word.toString().startsWith("reduce ")) {
        obey(word.toString().substring("reduce ".length()), context);
      }
    }
  }

  public static final class FaultyOutput extends TextOutputFormat<Text, IntWritable> {
    @Override
    public synchronized OutputCommitter getOutputCommitter(TaskAttemptContext task)
        throws IOException {
      String haltIn = task.getConfiguration().get(HALT_IN_COMMIT, "");
      return new FileOutputCommitter(getOutputPath(task), task) {
        @Override
        public void commitTask(TaskAttemptContext context) throws IOException {
          super.commitTask(context);
          if (haltIn.equals("task") && context.getTaskAttemptID().getId() == 0) {
            Runtime.getRuntime().halt(7);
          }
        }

        @Override
        public void commitJob(JobContext context) throws IOException {
          if (haltIn.equals("job")) {
            Runtime.getRuntime().halt(7);
          }
          super.commitJob(context);
        }
      };
    }
  }
}
