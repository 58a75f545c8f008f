package io.wordmill.cli.show;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.wordmill.cli.terminal.Amounts;
import io.wordmill.engine.base.Bytes;
import io.wordmill.engine.merge.WordCount;
import io.wordmill.engine.sort.GroupKey;
import io.wordmill.engine.text.regex.Matcher;
import io.wordmill.engine.text.regex.Program;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import io.wordmill.spec.Tokenizer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The words that {@code --match} and {@code --min-count} let through. */
final class WordFilter {
  private final @Nullable Matcher matcher;
  private final long minCount;
  private final boolean isGrouped;
  private final String description;

  WordFilter(@Nullable String regex, @Nullable Long minCount, boolean isGrouped) {
    this.matcher = regex == null ? null : new Matcher(compile(regex));
    this.minCount = minCount == null ? Long.MIN_VALUE : minCount;
    this.isGrouped = isGrouped;
    this.description =
        (regex == null ? "" : " matching " + regex)
            + (minCount == null ? "" : " with a count of at least " + Amounts.count(minCount));
  }

  boolean accepts(WordCount key) {
    if (key.count() < minCount) {
      return false;
    }
    if (matcher == null) {
      return true;
    }
    byte[] bytes = key.word();
    int start = isGrouped ? GroupKey.wordStart(bytes, 0) : 0;
    // The matcher needs valid UTF-8, and a Mapper can emit any bytes.
    byte[] word = new String(bytes, start, bytes.length - start, UTF_8).getBytes(UTF_8);
    return matcher.find(Arrays.copyOf(word, word.length + Bytes.PADDING), 0, word.length);
  }

  /** Follows "words" in a report. Empty if every word passes. */
  String description() {
    return description;
  }

  private static Program compile(String regex) {
    try {
      return Program.compile(regex, Tokenizer.PATTERN);
    } catch (JobException e) {
      String message =
          String.valueOf(e.getMessage()).replace(Tokenizer.PATTERN.toString(), "--match");
      throw new JobException(Reason.InvalidSpec, message, e);
    }
  }
}
