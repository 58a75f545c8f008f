package io.wordmill.bench.peer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ibm.icu.text.BreakIterator;
import com.ibm.icu.text.Normalizer2;
import com.ibm.icu.util.ULocale;
import io.wordmill.bench.measure.Contender;
import io.wordmill.bench.measure.Counts;
import io.wordmill.bench.measure.Shell;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** The program that anyone would write for Chinese: ICU and a HashMap, on one thread. */
public final class IcuLoop {
  private IcuLoop() {}

  public static Contender counting(Path input, Counts output) {
    String classPath = PeerJars.HARNESS + ":" + PeerJars.HARNESS.resolveSibling("lib/icu4j.jar");
    String main = IcuLoop.class.getName();
    return new Contender(
        Shell.java("-XX:+UseParallelGC", "-cp", classPath, main, input, output.directory()),
        output);
  }

  /** {@code IcuLoop INPUT OUTPUT_DIRECTORY} */
  public static void main(String[] arguments) throws IOException {
    Map<byte[], Long> sorted = new TreeMap<>(Arrays::compareUnsigned);
    count(Path.of(arguments[0])).forEach((word, count) -> sorted.put(word.getBytes(UTF_8), count));
    Path part = Files.createDirectory(Path.of(arguments[1])).resolve("part-0");
    try (Writer out = Files.newBufferedWriter(part)) {
      for (Map.Entry<byte[], Long> entry : sorted.entrySet()) {
        out.write(new String(entry.getKey(), UTF_8) + '\t' + entry.getValue() + '\n');
      }
    }
  }

  private static Map<String, Long> count(Path input) throws IOException {
    Map<String, Long> counts = new HashMap<>();
    BreakIterator breaks = BreakIterator.getWordInstance(ULocale.ROOT);
    try (BufferedReader lines = Files.newBufferedReader(input)) {
      for (String saved = lines.readLine(); saved != null; saved = lines.readLine()) {
        // Of the rules for human text, only these two make a difference to the corpus.
        String line = Normalizer2.getNFCInstance().normalize(saved.replace("\u00ad", ""));
        breaks.setText(line);
        int start = breaks.first();
        for (int end = breaks.next(); end != BreakIterator.DONE; start = end, end = breaks.next()) {
          if (breaks.getRuleStatus() >= BreakIterator.WORD_NONE_LIMIT) {
            counts.merge(line.substring(start, end), 1L, Long::sum);
          }
        }
      }
    }
    return counts;
  }
}
