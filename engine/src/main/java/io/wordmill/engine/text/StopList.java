package io.wordmill.engine.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ibm.icu.lang.UCharacter;
import io.wordmill.engine.plan.FileRange;
import io.wordmill.engine.read.Boundaries;
import io.wordmill.engine.read.LineReader;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Storage;
import io.wordmill.engine.text.regex.Program;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import io.wordmill.spec.Tokenizer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;

/** Reads a file of stop words, and refuses one that would remove next to nothing. */
final class StopList {
  /** Every stop word is held in memory, by each task. */
  private static final int MAX_BYTES = 16 << 20;

  private StopList() {}

  static List<String> read(String path, CountSpec spec, Storage storage) throws IOException {
    if (path.startsWith(Tokenizer.BUILTIN)) {
      return BuiltinStopLists.read(path.substring(Tokenizer.BUILTIN.length()));
    }
    Predicate<String> canBeWord = canBeWord(spec);
    List<String> entries = entries(readLines(path, storage), spec.get(Tokenizer.TYPE), canBeWord);
    // Published lists often hold a few phrases. Mostly phrases means a list in another layout.
    long unusable = entries.stream().filter(canBeWord.negate()).count();
    if (2 * unusable > entries.size()) {
      throw new JobException(
          Reason.InvalidSpec,
          "%s %s: %d of its %d entries cannot be one word of the %s tokenizer: put one word on each line, with no commas or quotes"
              .formatted(
                  Tokenizer.STOP_WORDS, path, unusable, entries.size(), spec.get(Tokenizer.TYPE)));
    }
    return entries;
  }

  /** A list with comments is in Snowball's format, where a line may hold several words. */
  private static List<String> entries(
      List<String> lines, Tokenizer.Type type, Predicate<String> canBeWord) {
    List<String> entries = new ArrayList<>();
    boolean hasComments = false;
    for (String line : lines) {
      String entry = (type == Tokenizer.Type.Words ? CleanText.of(line) : line).strip();
      if (type.splitsAtSpaces()) {
        // Solr's comments. A # that starts an entry may be a hashtag.
        entry = entry.replaceFirst("(?:^#\\s|\\s#).*", "").strip();
      }
      int bar = entry.indexOf('|');
      if (bar >= 0 && (hasWhitespace(entry) || !canBeWord.test(entry))) {
        entry = entry.substring(0, bar).strip();
        hasComments = true;
      }
      if (!entry.isEmpty()) {
        entries.add(entry);
      }
    }
    return hasComments && type.splitsAtSpaces()
        ? entries.stream().flatMap(entry -> Arrays.stream(entry.split("\\s+"))).toList()
        : entries;
  }

  private static Predicate<String> canBeWord(CountSpec spec) {
    return switch (spec.get(Tokenizer.TYPE)) {
      case Whitespace -> entry -> !hasWhitespace(entry) && !isInOtherLayout(entry);
      case Words -> StopList::isAllWordsOrNone;
      case Delimited -> entry -> !entry.contains(spec.get(Tokenizer.DELIMITER));
      case Regex -> {
        // Folding may change letters after the match, so only the other characters tell.
        Program program = Program.compile(spec.get(Tokenizer.PATTERN));
        yield entry ->
            entry.codePoints().allMatch(c -> UCharacter.isUAlphabetic(c) || program.canConsume(c));
      }
      case Mapper, Whole -> _ -> true;
    };
  }

  /**
   * Words with nothing between them pass, since a dictionary's choice depends on the context. So
   * does bare punctuation, which Chinese lists are full of, and which is never counted anyway.
   */
  private static boolean isAllWordsOrNone(String entry) {
    long covered = IcuSplitter.lengthOfWords(entry);
    return covered == 0 || covered == entry.length();
  }

  /** Many words with commas between them, or a word in quotes, as in CSV and JSON. */
  private static boolean isInOtherLayout(String entry) {
    boolean isQuoted = entry.matches("\\[?([\"']).+\\1[,\\]]?");
    boolean isList = entry.chars().filter(c -> c == ',').count() > 1;
    return (isQuoted || isList) && entry.codePoints().anyMatch(Character::isLetter);
  }

  private static boolean hasWhitespace(String entry) {
    byte[] bytes = entry.getBytes(UTF_8);
    return Boundaries.WHITESPACE.end(bytes, 0, bytes.length) < bytes.length;
  }

  private static List<String> readLines(String path, Storage storage) throws IOException {
    FileEntry file =
        storage
            .stat(storage.qualify(path))
            .filter(entry -> !entry.isDirectory())
            .orElseThrow(
                () ->
                    new JobException(
                        Reason.InputNotFound, Tokenizer.STOP_WORDS + " names no file: " + path));
    List<String> lines = new ArrayList<>();
    long bytes = 0;
    try (LineReader reader =
        new LineReader(
            storage, CountSpec.of(List.of(path), null), FileRange.whole(file), _ -> {})) {
      while (reader.next()) {
        int length = reader.end() - reader.start();
        bytes += length + 1;
        if (bytes > MAX_BYTES) {
          throw new JobException(
              Reason.LimitExceeded,
              Tokenizer.STOP_WORDS
                  + " "
                  + path
                  + " is past the limit of "
                  + (MAX_BYTES >> 20)
                  + " MiB");
        }
        lines.add(new String(reader.bytes(), reader.start(), length, UTF_8));
      }
    } catch (JobException e) {
      throw e.reason() == Reason.MalformedInput
          ? new JobException(
              e.reason(),
              Tokenizer.STOP_WORDS + " " + path + " is not UTF-8 text: save it as that",
              e)
          : e;
    }
    return lines;
  }
}
