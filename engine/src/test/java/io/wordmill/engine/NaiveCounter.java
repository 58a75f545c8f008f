package io.wordmill.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.StringTokenizer;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The oracle: Hadoop's WordCount, written as plainly as it can be. */
public final class NaiveCounter {
  public static final Comparator<String> BYTE_ORDER =
      Comparator.comparing(word -> word.getBytes(UTF_8), Arrays::compareUnsigned);

  private NaiveCounter() {}

  public static Map<String, Long> count(List<String> texts) {
    Map<String, Long> counts = new TreeMap<>(BYTE_ORDER);
    for (String text : texts) {
      StringTokenizer words = new StringTokenizer(text);
      while (words.hasMoreTokens()) {
        counts.merge(words.nextToken(), 1L, Long::sum);
      }
    }
    return counts;
  }

  /** The most frequent first. */
  public static List<Map.Entry<String, Long>> ranked(Map<String, Long> counts) {
    return counts.entrySet().stream()
        .sorted(
            Map.Entry.<String, Long>comparingByValue()
                .reversed()
                .thenComparing(Map.Entry::getKey, BYTE_ORDER))
        .toList();
  }

  /** The text of each part file, by name. */
  public static Map<String, String> parts(Map<String, Long> counts, int partitions) {
    StringBuilder[] texts =
        Stream.generate(StringBuilder::new).limit(partitions).toArray(StringBuilder[]::new);
    counts.keySet().stream()
        .sorted(BYTE_ORDER)
        .forEach(
            word ->
                texts[(Arrays.hashCode(word.getBytes(UTF_8)) & Integer.MAX_VALUE) % partitions]
                    .append(word + "\t" + counts.get(word) + "\n"));
    Map<String, String> parts = new TreeMap<>();
    for (int partition = 0; partition < partitions; partition++) {
      parts.put("part-r-%05d".formatted(partition), texts[partition].toString());
    }
    return parts;
  }

  public static Map<String, String> readParts(Path output) throws IOException {
    Map<String, String> parts = new TreeMap<>();
    try (Stream<Path> files = Files.list(output)) {
      for (Path file :
          files.filter(file -> file.getFileName().toString().startsWith("part-")).toList()) {
        parts.put(file.getFileName().toString(), Files.readString(file));
      }
    }
    return parts;
  }
}
