package io.wordmill.examples;

import java.io.IOException;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** Splits at each single space, into two reducers. Two spaces in a row hold the word "". */
public final class SplitOnSpace extends Configured implements Tool {
  /** Emits each field once, also an empty one. */
  public static final class SpaceMapper extends Mapper<LongWritable, Text, Text, IntWritable> {
    @Override
    @SuppressWarnings("StringSplitter") // Its quirks are the point of this example.
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      for (String word : line.toString().split(" ")) {
        context.write(new Text(word), new IntWritable(1));
      }
    }
  }

  @Override
  public int run(String[] paths) throws Exception {
    Job job = SumJob.of(getConf(), SpaceMapper.class, paths);
    job.setNumReduceTasks(2);
    return job.waitForCompletion(true) ? 0 : 1;
  }

  public static void main(String[] arguments) throws Exception {
    System.exit(ToolRunner.run(new SplitOnSpace(), arguments));
  }
}
