package io.wordmill.engine.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.wordmill.engine.count.WordFold;
import io.wordmill.engine.input.Boundaries;
import io.wordmill.engine.input.LineReader;
import io.wordmill.engine.plan.FileRange;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Storage;
import io.wordmill.spec.Input;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import io.wordmill.spec.Tokenizer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Builds the fold for {@code lowercase}, {@code normalize} and {@code stopWords}. */
public final class WordFolds {
  /** Every stop word is held in memory, by each task. */
  private static final int STOP_WORDS_BYTES = 16 << 20;

  private static final String OPTION = "tokenizer.stopWords (--stop-words)";

  private WordFolds() {}

  /** The fold that a tokenizer's options ask for, if any. Reads the file of stop words. */
  public static Optional<WordFold> of(Tokenizer tokenizer, Storage storage) {
    return isNeeded(tokenizer) ? Optional.of(folding(tokenizer, storage)) : Optional.empty();
  }

  static boolean isNeeded(Tokenizer tokenizer) {
    return tokenizer.lowercase()
        || tokenizer.normalize() != Tokenizer.Normalization.None
        || tokenizer.stopWords() != null;
  }

  static Folding folding(Tokenizer tokenizer, Storage storage) {
    String path = tokenizer.stopWords();
    try {
      List<byte[]> stopWords = path == null ? List.of() : readStopWords(path, storage);
      refuseIfNoneCanMatch(tokenizer, stopWords);
      return new Folding(tokenizer, stopWords);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (JobException e) {
      if (e.reason() == Reason.MalformedInput) {
        throw new JobException(
            e.reason(), OPTION + " " + path + " is not UTF-8 text: save it as that", e);
      }
      throw e;
    }
  }

  /** Published lists often hold a few phrases, but only phrases means a list in another layout. */
  private static void refuseIfNoneCanMatch(Tokenizer tokenizer, List<byte[]> stopWords) {
    boolean splitsAtWhitespace =
        tokenizer.type() == Tokenizer.Type.Whitespace || tokenizer.type() == Tokenizer.Type.Words;
    if (splitsAtWhitespace
        && !stopWords.isEmpty()
        && stopWords.stream()
            .allMatch(word -> Boundaries.WHITESPACE.end(word, 0, word.length) < word.length)) {
      throw new JobException(
          Reason.InvalidSpec,
          OPTION
              + " "
              + tokenizer.stopWords()
              + " has several words on every line, so none would be left out: put one word on each");
    }
  }

  private static List<byte[]> readStopWords(String path, Storage storage) throws IOException {
    FileEntry file =
        storage
            .stat(storage.qualify(path))
            .filter(entry -> !entry.isDirectory())
            .orElseThrow(
                () -> new JobException(Reason.InputNotFound, OPTION + " names no file: " + path));
    List<byte[]> words = new ArrayList<>();
    long bytes = 0;
    try (LineReader lines =
        new LineReader(storage, Input.of(List.of(path)), FileRange.whole(file), _ -> {})) {
      while (lines.next()) {
        int length = lines.end() - lines.start();
        bytes += length + 1;
        if (bytes > STOP_WORDS_BYTES) {
          throw new JobException(
              Reason.LimitExceeded,
              OPTION + " " + path + " is past the limit of " + (STOP_WORDS_BYTES >> 20) + " MiB");
        }
        String word = new String(lines.bytes(), lines.start(), length, UTF_8).strip();
        if (!word.isEmpty()) {
          words.add(word.getBytes(UTF_8));
        }
      }
    }
    return words;
  }
}
