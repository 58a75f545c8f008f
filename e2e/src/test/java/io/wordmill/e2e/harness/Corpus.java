package io.wordmill.e2e.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringTokenizer;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.lib.partition.HashPartitioner;

/** Seeded text in files of one size, and what Hadoop's WordCount makes of it. */
public record Corpus(List<String> files) {
  /** A job with this split size has a mapper for each file. */
  public static final int FILE_BYTES = 64 * 1024;

  private static final List<String> STEMS = List.of("the", "Mill,", "mühle", "磨坊", "😀", "ж");

  public static Corpus random(long seed, int files) {
    Random random = new Random(seed);
    return new Corpus(Stream.generate(() -> text(random)).limit(files).toList());
  }

  private static String text(Random random) {
    StringBuilder text = new StringBuilder();
    int bytes = 0;
    while (bytes < FILE_BYTES - 32) {
      String word =
          STEMS.get(random.nextInt(STEMS.size()))
              + random.nextInt(1 << random.nextInt(16))
              + (random.nextInt(10) == 0 ? "\n" : " ");
      text.append(word);
      bytes += word.getBytes(UTF_8).length;
    }
    return text + "\n".repeat(FILE_BYTES - bytes);
  }

  public Map<String, Long> counts() {
    Map<String, Long> counts =
        new TreeMap<>(Comparator.comparing(word -> word.getBytes(UTF_8), Arrays::compareUnsigned));
    StringTokenizer words = new StringTokenizer(String.join("\n", files));
    while (words.hasMoreTokens()) {
      counts.merge(words.nextToken(), 1L, Long::sum);
    }
    return counts;
  }

  public long words() {
    return counts().values().stream().mapToLong(Long::longValue).sum();
  }

  /** The text of each part file. */
  public List<String> parts(int partitions) {
    HashPartitioner<Text, Long> partitioner = new HashPartitioner<>();
    List<StringBuilder> parts =
        new ArrayList<>(Stream.generate(StringBuilder::new).limit(partitions).toList());
    counts()
        .forEach(
            (word, count) ->
                parts
                    .get(partitioner.getPartition(new Text(word), count, partitions))
                    .append(word + "\t" + count + "\n"));
    return parts.stream().map(StringBuilder::toString).toList();
  }
}
