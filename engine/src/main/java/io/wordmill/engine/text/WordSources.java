package io.wordmill.engine.text;

import static java.util.Objects.requireNonNull;

import io.wordmill.engine.plan.FileRange;
import io.wordmill.engine.read.Reading;
import io.wordmill.engine.records.InputFormat;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Storage;
import io.wordmill.engine.text.regex.Program;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import io.wordmill.spec.Tokenizer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Builds the {@link WordSource} of every tokenizer but a user's Mapper. */
public final class WordSources {
  /** An error further into a file than this is named by its offset alone. */
  private static final long MAX_REREAD_BYTES = 8L << 30;

  private WordSources() {}

  /**
   * Refuses an invalid pattern, and reads nothing yet.
   *
   * @param countLines whether to count lines where the tokenizer has no need to find them
   */
  public static WordSource create(
      CountSpec spec, InputFormat format, Storage storage, boolean countLines) {
    String pattern = spec.getOrNull(Tokenizer.PATTERN);
    Program program = pattern == null ? null : Program.compile(pattern);
    return new BuiltIn(TextRules.of(spec, format, countLines), program, storage);
  }

  private static final class BuiltIn implements WordSource {
    private final TextRules rules;
    private final @Nullable Program program;
    private final Storage storage;
    private @Nullable Folding folding;

    BuiltIn(TextRules rules, @Nullable Program program, Storage storage) {
      this.rules = rules;
      this.program = program;
      this.storage = storage;
    }

    @Override
    public Counters read(List<FileRange> ranges, List<? extends WordSink> sinks, Reading reading)
        throws IOException {
      try {
        return readOnce(ranges, sinks, reading);
      } catch (JobException e) {
        FileRange failed = reading.failedRange();
        boolean isInText =
            e.reason() == Reason.MalformedInput || e.reason() == Reason.LimitExceeded;
        if (failed != null
            && isInText
            && !failed.file().isPipe()
            && failed.start() <= MAX_REREAD_BYTES) {
          // One thread that reads from the start knows the line, and always meets the same error.
          readOnce(
              List.of(FileRange.whole(failed.file())),
              List.of(new Discarded()),
              reading.numberingLines());
        }
        throw e;
      }
    }

    private Counters readOnce(
        List<FileRange> ranges, List<? extends WordSink> sinks, Reading reading)
        throws IOException {
      List<WordFinder> finders = new ArrayList<>();
      for (WordSink sink : sinks) {
        finders.add(new WordFinder(rules, this::newSplitter, folding(), sink));
      }
      Counters counters =
          rules
              .format()
              .read(storage, ranges, rules.boundaries(), rules.countsLines(), finders, reading);
      for (WordFinder finder : finders) {
        counters = counters.plus(finder.counters());
      }
      return counters;
    }

    @Override
    public Optional<WordFold> fold() {
      if (rules.foldsBeforeCounting() || !Folding.isNeeded(rules.spec())) {
        return Optional.empty();
      }
      return Optional.of(rules.groupBy() == null ? folding() : new GroupedFold(folding()));
    }

    @Override
    public boolean isRepeatable() {
      return true;
    }

    @Override
    public boolean canCut(FileEntry file) {
      return rules.format().canCut(file);
    }

    @Override
    public boolean isNote(FileEntry file) {
      return rules.format().isNote(file);
    }

    @Override
    public boolean holdsLines(FileEntry file) {
      return rules.format().holdsLines(file);
    }

    @Override
    public Counters check(Counters mapped) {
      long skipped = mapped.get(Counter.SKIPPED_LINES);
      if (skipped > 0 && mapped.get(Counter.WORDS) + mapped.get(Counter.STOP_WORDS) == 0) {
        throw new JobException(
            Reason.MalformedInput,
            "none of the "
                + skipped
                + " lines has "
                + rules.spec().getOrNull(Tokenizer.FIELDS)
                + " fields: check "
                + Tokenizer.DELIMITER
                + " and "
                + Tokenizer.FIELDS);
      }
      return rules.format().check(mapped);
    }

    /** Once only, as the stop words may come from a pipe. */
    private synchronized Folding folding() {
      if (folding == null) {
        folding = new Folding(rules.spec(), storage);
      }
      return folding;
    }

    private Splitter newSplitter() {
      return switch (rules.spec().get(Tokenizer.TYPE)) {
        case Whitespace -> new WhitespaceSplitter();
        case Whole -> new WholeSplitter();
        case Delimited -> new DelimitedSplitter(rules.spec());
        case Words -> new UnicodeSplitter();
        case Regex -> new RegexSplitter(requireNonNull(program));
        case Mapper -> throw new IllegalArgumentException("a Mapper has a source of its own");
      };
    }
  }

  private static final class Discarded implements WordSink {
    @Override
    public void addAll(byte[] text, int[] bounds, int words) {}

    @Override
    public void add(byte[] text, int start, int end, long amount) {}
  }
}
