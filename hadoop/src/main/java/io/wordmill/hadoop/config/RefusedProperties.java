package io.wordmill.hadoop.config;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The properties that change what Hadoop's WordCount writes, and that have no counterpart here. The
 * hundreds of others tune memory, scheduling and security, and leave the result as it is.
 */
final class RefusedProperties {
  /** A property that may be set only to the values which Hadoop's WordCount has anyway. */
  record Rule(Property property, String remedy, Set<String> accepted) {}

  private static final String LIB = "org.apache.hadoop.mapreduce.lib.";
  private static final String TEXT = "org.apache.hadoop.io.Text";
  private static final String INT = "org.apache.hadoop.io.IntWritable";
  private static final String READS_TEXT = "input is read as lines of text";
  private static final String WRITES_TEXT = "output is text; see output.format (--format)";
  private static final String OWN_MAPPER =
      "name a Mapper with tokenizer.mapperClass (--mapper-class)";
  private static final String SUMS = "counts are always summed";
  private static final String TYPES = "keys are text and values are whole numbers";
  private static final String ORDER = "words are partitioned by hash and sorted by their bytes";
  private static final String PATHS = "choose the input with paths and globs";
  private static final String NAMES = "an output always holds part-r-NNNNN and _SUCCESS";

  static final List<Rule> RULES =
      List.of(
          rule(
              READS_TEXT,
              LIB + "input.TextInputFormat",
              "mapreduce.job.inputformat.class",
              "mapreduce.inputformat.class"),
          rule(READS_TEXT, "", "mapred.input.format.class"),
          rule(
              WRITES_TEXT,
              LIB + "output.TextOutputFormat",
              "mapreduce.job.outputformat.class",
              "mapreduce.outputformat.class"),
          rule(WRITES_TEXT, "", "mapred.output.format.class"),
          rule(OWN_MAPPER, "", "mapreduce.job.map.class", "mapreduce.map.class"),
          rule(OWN_MAPPER, "", "mapred.mapper.class"),
          rule(OWN_MAPPER, "true", "mapred.mapper.new-api"),
          rule(SUMS, "", "mapreduce.job.reduce.class", "mapreduce.reduce.class"),
          rule(SUMS, "", "mapreduce.job.combine.class", "mapreduce.combine.class"),
          rule(SUMS, "", "mapred.reducer.class"),
          rule(SUMS, "", "mapred.combiner.class"),
          rule(SUMS, "true", "mapred.reducer.new-api"),
          rule(TYPES, TEXT, "mapreduce.map.output.key.class", "mapred.mapoutput.key.class"),
          rule(TYPES, INT, "mapreduce.map.output.value.class", "mapred.mapoutput.value.class"),
          rule(TYPES, TEXT, "mapreduce.job.output.key.class", "mapred.output.key.class"),
          rule(TYPES, INT, "mapreduce.job.output.value.class", "mapred.output.value.class"),
          rule(
              ORDER,
              LIB + "partition.HashPartitioner",
              "mapreduce.job.partitioner.class",
              "mapreduce.partitioner.class"),
          rule(ORDER, "", "mapred.partitioner.class"),
          rule(
              ORDER,
              TEXT + "$Comparator",
              "mapreduce.job.output.key.comparator.class",
              "mapred.output.key.comparator.class"),
          rule(
              ORDER,
              TEXT + "$Comparator",
              "mapreduce.job.output.group.comparator.class",
              "mapred.output.value.groupfn.class"),
          rule(ORDER, TEXT + "$Comparator", "mapreduce.job.combiner.group.comparator.class"),
          rule(PATHS, "", "mapreduce.input.pathFilter.class", "mapred.input.pathFilter.class"),
          rule(PATHS, "", "mapreduce.input.fileinputformat.inputdir", "mapred.input.dir"),
          rule(
              "long lines are never skipped",
              String.valueOf(Integer.MAX_VALUE),
              "mapreduce.input.linerecordreader.line.maxlength",
              "mapred.linerecordreader.maxlength"),
          rule(
              "a file's extension always decides its compression",
              "",
              "io.compress.passthrough.extension"),
          rule(NAMES, "part", "mapreduce.output.basename"),
          rule(NAMES, "true", "mapreduce.fileoutputcommitter.marksuccessfuljobs"));

  static final Property RECURSIVE =
      Property.of(
          "mapreduce.input.fileinputformat.input.dir.recursive", "mapred.input.dir.recursive");
  private static final Property IGNORE_SUBDIRECTORIES =
      Property.of("mapreduce.input.fileinputformat.input.dir.nonrecursive.ignore.subdirs");

  private RefusedProperties() {}

  static void check(Map<String, String> properties) {
    for (Rule rule : RULES) {
      String value = rule.property.text(properties);
      if (value != null && !rule.accepted.contains(value.strip())) {
        throw refused(rule.property, rule.remedy);
      }
    }
    // Without recursion, Hadoop fails at a subdirectory, unless it is told to skip them.
    if (Boolean.TRUE.equals(IGNORE_SUBDIRECTORIES.flag(properties))
        && !Boolean.TRUE.equals(RECURSIVE.flag(properties))) {
      throw refused(IGNORE_SUBDIRECTORIES, "subdirectories are always read; " + PATHS);
    }
  }

  private static RuntimeException refused(Property property, String remedy) {
    return property.invalid("would change the result, and is not supported: " + remedy);
  }

  private static Rule rule(String remedy, String accepted, String... names) {
    return new Rule(Property.of(names), remedy, Set.copyOf(List.of("", accepted)));
  }
}
