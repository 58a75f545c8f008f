package io.wordmill.engine.text;

import static java.util.Objects.requireNonNull;

import io.wordmill.engine.plan.FileRange;
import io.wordmill.engine.read.Chunks;
import io.wordmill.engine.read.Reading;
import io.wordmill.engine.records.InputFormat;
import io.wordmill.engine.storage.Storage;
import io.wordmill.engine.text.regex.Matcher;
import io.wordmill.engine.text.regex.Program;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Tokenizer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Builds the {@link WordSource} of every tokenizer but a user's Mapper. */
public final class WordSources {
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
      List<RenewedPipeline> pipelines = new ArrayList<>();
      for (WordSink sink : sinks) {
        pipelines.add(
            new RenewedPipeline(() -> new Pipeline(rules, newSplitter(), folding(), sink)));
      }
      new Chunks(storage, rules.spec(), rules.boundaries(), ranges, reading).feed(pipelines);
      Counters counters = Counters.NONE;
      for (RenewedPipeline pipeline : pipelines) {
        counters = counters.plus(pipeline.counters());
      }
      return counters;
    }

    /** N-grams are made of words that are already folded, so nothing is left to do for them. */
    @Override
    public Optional<WordFold> fold() {
      CountSpec spec = rules.spec();
      return spec.get(Tokenizer.NGRAMS) == 1 && Folding.isNeeded(spec)
          ? Optional.of(folding())
          : Optional.empty();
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
        case Whitespace -> {
          WhitespaceSplitter splitter = new WhitespaceSplitter();
          yield (start, end, words) -> splitter.split(words.text(), start, end, words.sink());
        }
        case Delimited -> new DelimitedSplitter(rules.spec());
        case Words -> new UnicodeSplitter();
        case Regex -> {
          Matcher matcher = new Matcher(requireNonNull(program));
          yield (start, end, words) -> matcher.findAll(words.text(), start, end, words);
        }
        case Mapper -> throw new IllegalArgumentException("a Mapper has a source of its own");
      };
    }
  }
}
