package io.wordmill.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.wordmill.engine.merge.WordCount;
import io.wordmill.engine.sort.GroupKey;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One row of a chart or a report.
 *
 * @param total the number of words that its share is of, or 0 if that is unknown
 * @param contrast null unless two outputs are compared
 */
public record RankedWord(
    WordCount key, boolean isGrouped, long total, @Nullable Contrast contrast) {
  /** More than any screen shows of one word. */
  private static final int MAX_LABEL_BYTES = 4096;

  /** The word's count in the other output, and the log-likelihood of the difference. */
  public record Contrast(long count, double score) {}

  /** Takes rows by group, and the highest first within each. */
  @FunctionalInterface
  public interface Visitor {
    void accept(RankedWord row) throws IOException;
  }

  /** The key's prefix, which is empty without groups. */
  public byte[] groupPrefix() {
    return Arrays.copyOf(key.word(), wordStart());
  }

  public String groupLabel() {
    return isGrouped ? label(GroupKey.group(key.word()), 0) : "";
  }

  public String label() {
    return label(key.word(), wordStart());
  }

  /** What the row is ranked by, and the length of its bar. */
  public double weight() {
    return contrast == null ? (double) key.count() : contrast.score();
  }

  /** The count and the share; or both counts and the score. */
  public List<String> figures() {
    String count = Amounts.count(key.count());
    if (contrast == null) {
      return List.of(count, share());
    }
    return List.of(
        count, isNew() ? "new" : Amounts.count(contrast.count()), Amounts.tenths(contrast.score()));
  }

  public boolean isNew() {
    return contrast != null && contrast.count() == 0;
  }

  private String share() {
    if (total == 0) {
      return "";
    }
    String percent = Amounts.percent(key.count(), total);
    return percent.equals("0.0%") && key.count() > 0 ? "<0.1%" : percent;
  }

  private int wordStart() {
    return isGrouped ? GroupKey.wordStart(key.word(), 0) : 0;
  }

  /** Sanitized, and in quotes if it is empty or has a space at an end. */
  private static String label(byte[] bytes, int start) {
    int length = Math.min(bytes.length - start, MAX_LABEL_BYTES);
    String text =
        new String(bytes, start, length, UTF_8) + (start + length < bytes.length ? "…" : "");
    boolean hasHiddenEnd = text.isEmpty() || text.startsWith(" ") || text.endsWith(" ");
    return Text.sanitize(hasHiddenEnd ? '"' + text + '"' : text);
  }
}
