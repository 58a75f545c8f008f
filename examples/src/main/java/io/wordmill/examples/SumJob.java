package io.wordmill.examples;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;

/** What the three programs share: sum a Mapper's values, from {@code IN...} into {@code OUT}. */
public final class SumJob {
  private SumJob() {}

  public static Job of(
      Configuration configuration,
      Class<? extends Mapper<?, Text, Text, IntWritable>> mapper,
      String... paths)
      throws IOException {
    Job job = Job.getInstance(configuration, mapper.getSimpleName());
    job.setJarByClass(mapper);
    job.setMapperClass(mapper);
    job.setCombinerClass(IntSumReducer.class);
    job.setReducerClass(IntSumReducer.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(IntWritable.class);
    for (int i = 0; i < paths.length - 1; i++) {
      FileInputFormat.addInputPath(job, new Path(paths[i]));
    }
    FileOutputFormat.setOutputPath(job, new Path(paths[paths.length - 1]));
    return job;
  }
}
