package io.wordmill.engine.text;

import io.wordmill.engine.read.Chunk;
import io.wordmill.engine.read.Chunks;
import io.wordmill.engine.read.Records;
import io.wordmill.engine.records.InputFormat;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Tokenizer;
import org.jspecify.annotations.Nullable;

/** One thread's way from chunks to words: the input format, the splitter and n-grams. */
final class Pipeline implements Chunks.Handler, InputFormat.TextSink {
  private final TextRules rules;
  private final Splitter splitter;
  private final LimitedSink sink;
  private final InputFormat.Reader reader;
  private final @Nullable Ngrams ngrams;
  private final Batch words;

  Pipeline(TextRules rules, Splitter splitter, Folding folding, WordSink sink) {
    this.rules = rules;
    this.splitter = splitter;
    this.sink = new LimitedSink(sink);
    this.reader = rules.format().newReader(rules.countsLines());
    int size = rules.spec().get(Tokenizer.NGRAMS);
    this.ngrams = size == 1 ? null : new Ngrams(size, folding, this.sink);
    this.words = new Batch(ngrams == null ? this.sink : ngrams);
  }

  @Override
  public void handle(Chunk chunk) {
    sink.readFrom(chunk.placeOf(0).path());
    reader.read(chunk, this);
  }

  Counters counters() {
    Counters counters = splitter.counters().plus(reader.counters());
    return ngrams == null ? counters : counters.plus(ngrams.counters());
  }

  @Override
  public int accept(Records records, byte[] text, int from, int limit) {
    int count = 0;
    if (rules.lowercasesText()) {
      Folding.lowercaseAscii(text, from, limit);
    }
    words.use(text);
    if (ngrams != null) {
      ngrams.begin(records, text, from, limit);
    }
    if (rules.splitsByLine() || records instanceof Records.Delimited) {
      for (int start = from; start < limit; count++) {
        int end = records.end(text, start, limit);
        splitter.split(start, end, words);
        start = records.next(text, end);
      }
    } else {
      splitter.split(from, limit, words);
    }
    words.flush();
    if (ngrams != null) {
      ngrams.flush();
    }
    return count;
  }
}
