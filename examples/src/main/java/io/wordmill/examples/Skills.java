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

/** Counts the skills in records of five tab-separated fields: a name, then four skills. */
public final class Skills extends Configured implements Tool {
  /** Skips, and counts, each line with another number of fields. */
  public static final class SkillMapper extends Mapper<LongWritable, Text, Text, IntWritable> {
    private static final int FIELDS = 5;
    private static final IntWritable ONE = new IntWritable(1);
    private final Text skill = new Text();

    @Override
    @SuppressWarnings("StringSplitter") // Empty fields at the end are meant to be dropped.
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      String[] fields = line.toString().split("\t");
      if (fields.length != FIELDS) {
        context.getCounter("Skills", "Skipped lines").increment(1);
        return;
      }
      for (int i = 1; i < FIELDS; i++) {
        skill.set(fields[i]);
        context.write(skill, ONE);
      }
    }
  }

  @Override
  public int run(String[] paths) throws Exception {
    Job job = SumJob.of(getConf(), SkillMapper.class, paths);

    return job.waitForCompletion(true) ? 0 : 1;
  }

  public static void main(String[] arguments) throws Exception {
    System.exit(ToolRunner.run(new Skills(), arguments));
  }
}
