package io.wordmill.engine.text;

import io.wordmill.engine.count.WordFold;
import io.wordmill.engine.count.WordSink;
import io.wordmill.engine.input.Boundaries;
import io.wordmill.engine.input.Chunks;
import io.wordmill.engine.plan.FileRange;
import io.wordmill.engine.storage.Storage;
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
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;

/** Builds the {@link WordSource} of every tokenizer but a user's Mapper. */
public final class WordSources {
  private WordSources() {}

  /**
   * Checks the options that only a tokenizer can check, such as a pattern.
   *
   * @param countLines whether to count lines where the tokenizer has no need to find them
   */
  public static WordSource create(CountSpec spec, Storage storage, boolean countLines) {
    if (!spec.tokenizer().equals(Tokenizer.WHITESPACE)
        || spec.input().jsonField() != null
        || spec.input().recordDelimiter() != null) {
      throw new JobException(Reason.InvalidSpec, "only the Whitespace tokenizer is available");
    }
    return new WordSource() {
      @Override
      public Counters read(
          List<FileRange> ranges, List<? extends WordSink> sinks, LongConsumer progress)
          throws IOException {
        AtomicLong lines = new AtomicLong();
        List<Chunks.Handler> handlers = new ArrayList<>();
        for (WordSink sink : sinks) {
          WhitespaceSplitter splitter = new WhitespaceSplitter();
          handlers.add(
              chunk -> {
                splitter.split(chunk.bytes(), chunk.start(), chunk.end(), sink);
                if (countLines) {
                  lines.addAndGet(Lines.endingIn(chunk));
                }
              });
        }
        new Chunks(storage, spec.input(), Boundaries.WHITESPACE, ranges, progress).feed(handlers);
        return countLines ? Counters.NONE.plus(Counter.LINES, lines.get()) : Counters.NONE;
      }

      @Override
      public Optional<WordFold> fold() {
        return Optional.empty();
      }
    };
  }
}
