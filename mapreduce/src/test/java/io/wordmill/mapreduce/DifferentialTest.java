package io.wordmill.mapreduce;

import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.mapreduce.programs.RandomRecords;
import io.wordmill.mapreduce.programs.RandomRecords.Pair;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.MRJobConfig;
import org.apache.hadoop.mapreduce.TaskCounter;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Seeded random jobs give LocalJobRunner's bytes and counters. Try more with -Dwordmill.seeds=N.
 */
@Timeout(120)
final class DifferentialTest {
  private static final List<TaskCounter> SAME_COUNTERS =
      List.of(
          TaskCounter.MAP_INPUT_RECORDS,
          TaskCounter.MAP_OUTPUT_RECORDS,
          TaskCounter.REDUCE_INPUT_GROUPS,
          TaskCounter.REDUCE_OUTPUT_RECORDS);

  @TempDir Path scratch;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("wordmill.seeds", 21));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aRandomJobGivesHadoopsOutput(int seed) throws IOException {
    Map<TaskCounter, Long> expected = run(seed, TestJobs.HADOOP);
    Map<TaskCounter, Long> actual = run(seed, TestJobs.WORDMILL);

    assertThat(actual).isEqualTo(expected);
    assertThat(TestJobs.contents(scratch.resolve(TestJobs.WORDMILL)))
        .containsKey("_SUCCESS")
        .isEqualTo(TestJobs.contents(scratch.resolve(TestJobs.HADOOP)));
  }

  private Map<TaskCounter, Long> run(int seed, String framework) throws IOException {
    SplittableRandom random = new SplittableRandom(seed);
    JobConf job = new JobConf(TestJobs.on(framework));
    String[] seeds =
        random.longs(random.nextInt(1, 4)).mapToObj(Long::toString).toArray(String[]::new);
    FileInputFormat.setInputPaths(job, TestJobs.input(scratch.resolve("in"), seeds).toString());
    FileOutputFormat.setOutputPath(
        job, new org.apache.hadoop.fs.Path(scratch.resolve(framework).toString()));
    job.setNumMapTasks(1);
    job.setNumReduceTasks(pick(random, 1, 2, 5));

    // A buffer of 1 MB holds about 10,000 distinct keys. 4 MB is enough to give up on hashing them.
    job.setInt(MRJobConfig.IO_SORT_MB, pick(random, 1, 1, 4));
    job.setInt(MRJobConfig.IO_SORT_FACTOR, pick(random, 2, 3, 100));
    job.setInt(RandomRecords.RECORDS, pick(random, 50, 45_000, 45_000));
    job.setInt(RandomRecords.KEYS, pick(random, 3, 20_000, Integer.MAX_VALUE));
    job.setInt(RandomRecords.VALUES, pick(random, 1, 3, 1000));
    job.setInt(RandomRecords.STEM, pick(random, 0, 0, 9, 300));

    Class<?> key = RandomRecords.KEY_TYPES.get(seed % RandomRecords.KEY_TYPES.size());
    job.setMapOutputKeyClass(key);
    job.setMapOutputValueClass(BytesWritable.class);
    // Each type of key takes its own order, one that looks like a known one, and an odd one.
    switch (seed / RandomRecords.KEY_TYPES.size() % 3) {
      case 1 -> {
        if (key == Text.class) {
          job.setOutputKeyComparatorClass(RandomRecords.FallingText.class);
        } else if (key == LongWritable.class) {
          job.setOutputKeyComparatorClass(LongWritable.DecreasingComparator.class);
        } else if (key == Pair.class) {
          job.setOutputValueGroupingComparator(RandomRecords.ByGroup.class);
        }
      }
      case 2 -> job.setOutputKeyComparatorClass(RandomRecords.Backwards.class);
      default -> {}
    }
    setClasses(job, random.nextBoolean(), random.nextBoolean(), random.nextInt(4) == 0);

    var counters = JobClient.runJob(job).getCounters();
    return SAME_COUNTERS.stream().collect(Collectors.toMap(name -> name, counters::getCounter));
  }

  private static void setClasses(JobConf job, boolean isNewApi, boolean combines, boolean byValue) {
    job.setUseNewMapper(isNewApi);
    job.setUseNewReducer(isNewApi);
    if (isNewApi) {
      job.set(MRJobConfig.MAP_CLASS_ATTR, RandomRecords.NewMapper.class.getName());
      job.set(MRJobConfig.REDUCE_CLASS_ATTR, RandomRecords.NewReducer.class.getName());
    } else {
      job.setMapperClass(RandomRecords.OldMapper.class);
      job.setReducerClass(RandomRecords.OldReducer.class);
    }
    if (combines && isNewApi) {
      job.set(MRJobConfig.COMBINE_CLASS_ATTR, RandomRecords.NewCombiner.class.getName());
    } else if (combines) {
      job.setCombinerClass(RandomRecords.OldCombiner.class);
    }
    if (byValue) {
      job.set(
          isNewApi ? MRJobConfig.PARTITIONER_CLASS_ATTR : "mapred.partitioner.class",
          RandomRecords.ByValue.class.getName());
    }
  }

  private static int pick(SplittableRandom random, int... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
