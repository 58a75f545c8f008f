package io.wordmill.cli.terminal;

import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A job's counters, in a few lines for people. */
public final class CounterSummary {
  private CounterSummary() {}

  /** As in {@code 1,204 words (310 distinct) from 2 files (7.1 kB)}. */
  public static String headline(Counters counters) {
    String words =
        Amounts.count(counters.get(Counter.WORDS), "word")
            + (" (" + Amounts.count(counters.get(Counter.DISTINCT_WORDS)) + " distinct)");
    if (!counters.values().containsKey(Counter.INPUT_FILES.key())) {
      return words;
    }
    return words
        + " from "
        + Amounts.count(counters.get(Counter.INPUT_FILES), "file")
        + (" (" + Amounts.bytes(counters.get(Counter.INPUT_BYTES)) + ")");
  }

  /** What was left out or went wrong on the way, and a Mapper's own counters. */
  public static List<String> remarks(Counters counters, @Nullable String firstSkippedFile) {
    List<String> lines = new ArrayList<>();
    for (Counter counter :
        List.of(
            Counter.SKIPPED_FILES,
            Counter.REPLACED_BYTES,
            Counter.UNREAD_BYTES,
            Counter.SKIPPED_RECORDS,
            Counter.ROWS_ABOVE_HEADER,
            Counter.SHORT_ROWS,
            Counter.FILES_WITHOUT_FIELD,
            Counter.FILTERED_RECORDS,
            Counter.SKIPPED_LINES,
            Counter.RECORDS_WITHOUT_FIELD,
            Counter.SKIPPED_VALUES,
            Counter.STOP_WORDS,
            Counter.SCRATCH_BYTES,
            Counter.SPILLS_REMADE)) {
      // A stop list that removed nothing is probably the wrong one.
      boolean hasStopList =
          counter == Counter.STOP_WORDS && counters.values().containsKey(counter.key());
      if (hasStopList || counters.get(counter) > 0) {
        String example =
            counter == Counter.SKIPPED_FILES && firstSkippedFile != null
                ? ", such as " + firstSkippedFile
                : "";
        lines.add(name(counter) + ": " + value(counter, counters.get(counter)) + example);
      }
    }
    for (Map.Entry<String, Long> counter : ofMapper(counters).entrySet()) {
      lines.add(counter.getKey() + ": " + Amounts.count(counter.getValue()));
    }
    return lines;
  }

  public static Map<String, Long> ofMapper(Counters counters) {
    Map<String, Long> own = new TreeMap<>(counters.values());
    own.keySet().removeAll(counters.builtIn().values().keySet());
    return own;
  }

  /** As in {@code Wrote 310 words (2.9 kB) to counts}. */
  public static String written(Counters counters, String path) {
    return "Wrote "
        + Amounts.count(counters.get(Counter.OUTPUT_WORDS), "word")
        + (" (" + Amounts.bytes(counters.get(Counter.OUTPUT_BYTES)) + ") to " + path);
  }

  public static String name(Counter counter) {
    return switch (counter) {
      case INPUT_FILES -> "Input files";
      case INPUT_BYTES -> "Input size";
      case SKIPPED_FILES -> "Skipped files";
      case REPLACED_BYTES -> "Invalid bytes replaced";
      case SKIPPED_VALUES -> "Skipped values (not text)";
      case STOP_WORDS -> "Stop words dropped";
      case LINES -> "Lines";
      case SKIPPED_LINES -> "Skipped lines (another number of fields)";
      case RECORDS -> "Records";
      case SKIPPED_RECORDS -> "Malformed records skipped";
      case ROWS_ABOVE_HEADER -> "Rows skipped above a header";
      case SHORT_ROWS -> "Rows with fewer cells than the header";
      case FILES_WITHOUT_FIELD -> "Files without a column to test or group by";
      case FILTERED_RECORDS -> "Records filtered out";
      case UNREAD_BYTES -> "Left unread in growing files";
      case JSON_RECORDS -> "JSON records";
      case RECORDS_WITHOUT_FIELD -> "Records without the field";
      case WORDS -> "Words";
      case DISTINCT_WORDS -> "Distinct words";
      case OUTPUT_WORDS -> "Words written";
      case OUTPUT_BYTES -> "Output size";
      case SPILL_BYTES -> "Staged for reducers";
      case SCRATCH_BYTES -> "Spilled to local disk";
      case SPILLS_REMADE -> "Damaged spills made again";
    };
  }

  public static String value(Counter counter, long amount) {
    return switch (counter) {
      case INPUT_BYTES, UNREAD_BYTES, OUTPUT_BYTES, SPILL_BYTES, SCRATCH_BYTES ->
          Amounts.bytes(amount);
      default -> Amounts.count(amount);
    };
  }
}
