package io.wordmill.examples;

import java.io.IOException;
import java.util.Arrays;
import java.util.StringTokenizer;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** Lists for each word of a file the offsets of the lines that have it. There is no combiner. */
@SuppressWarnings("SameNameButDifferent") // Hadoop has a Context in Mapper and in Reducer.
public final class InvertedIndex extends Configured implements Tool {
  /** Emits each token with the offset of its line. */
  public static final class PostingMapper extends Mapper<LongWritable, Text, Text, LongWritable> {
    private final Text word = new Text();

    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      StringTokenizer tokens = new StringTokenizer(line.toString());
      while (tokens.hasMoreTokens()) {
        word.set(tokens.nextToken());
        context.write(word, offset);
      }
    }
  }

  /** Sorts the offsets, as they come in no set order, and writes the gaps between them. */
  public static final class PostingReducer extends Reducer<Text, LongWritable, Text, Text> {
    private long[] offsets = new long[1024];

    @Override
    protected void reduce(Text word, Iterable<LongWritable> postings, Context context)
        throws IOException, InterruptedException {
      int count = 0;
      for (LongWritable posting : postings) {
        if (count == offsets.length) {
          offsets = Arrays.copyOf(offsets, 2 * count);
        }
        offsets[count++] = posting.get();
      }
      Arrays.sort(offsets, 0, count);

      StringBuilder gaps = new StringBuilder().append(offsets[0]);
      for (int i = 1; i < count; i++) {
        gaps.append(' ').append(offsets[i] - offsets[i - 1]);
      }
      context.write(word, new Text(gaps.toString()));
    }
  }

  @Override
  public int run(String[] paths) throws Exception {
    Job job = Job.getInstance(getConf(), "inverted index");
    job.setJarByClass(InvertedIndex.class);
    job.setMapperClass(PostingMapper.class);
    job.setReducerClass(PostingReducer.class);
    job.setMapOutputValueClass(LongWritable.class);
    job.setOutputKeyClass(Text.class);
    job.setOutputValueClass(Text.class);
    FileInputFormat.addInputPath(job, new Path(paths[0]));
    FileOutputFormat.setOutputPath(job, new Path(paths[1]));
    return job.waitForCompletion(true) ? 0 : 1;
  }

  public static void main(String[] arguments) throws Exception {
    System.exit(ToolRunner.run(new InvertedIndex(), arguments));
  }
}
