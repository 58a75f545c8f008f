package io.wordmill.engine.text;

import io.wordmill.engine.count.WordSink;
import io.wordmill.engine.input.Chunk;
import io.wordmill.engine.input.Chunks;
import io.wordmill.engine.input.Records;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import org.jspecify.annotations.Nullable;

/** One thread's way from chunks to words: records, their JSON field, the splitter and n-grams. */
final class Pipeline implements Chunks.Handler {
  private final TextRules rules;
  private final Splitter splitter;
  private final LimitedSink sink;
  private final @Nullable JsonField json;
  private final @Nullable Ngrams ngrams;
  private final Batch words;
  private long lines;

  Pipeline(TextRules rules, Splitter splitter, Folding folding, WordSink sink) {
    this.rules = rules;
    this.splitter = splitter;
    this.sink = new LimitedSink(sink);
    String field = rules.input().jsonField();
    this.json = field == null ? null : new JsonField(field, rules.input().onMalformed());
    int size = rules.tokenizer().ngrams();
    this.ngrams = size == 1 ? null : new Ngrams(size, folding, this.sink);
    this.words = new Batch(ngrams == null ? this.sink : ngrams);
  }

  @Override
  public void handle(Chunk chunk) {
    sink.readFrom(chunk.placeOf(0).path());
    if (json != null) {
      splitField(chunk, json);
    } else {
      int found = split(rules.records(), chunk.bytes(), chunk.start(), chunk.end());
      lines += found == 0 && rules.countsLines() ? linesEndingIn(chunk) : found;
    }
  }

  Counters counters() {
    Counters counters = splitter.counters().plus(json == null ? Counters.NONE : json.counters());
    counters = ngrams == null ? counters : counters.plus(ngrams.counters());
    return rules.countsLines() ? counters.plus(Counter.LINES, lines) : counters;
  }

  private void splitField(Chunk chunk, JsonField field) {
    Records records = rules.records();
    field.clear();
    for (int start = chunk.start(); start < chunk.end(); lines++) {
      int end = records.end(chunk.bytes(), start, chunk.end());
      field.extract(chunk, start, end);
      start = records.next(chunk.bytes(), end);
    }
    split(Records.LINES, field.text(), 0, field.length());
  }

  /** Returns the number of records, or 0 if there was no need to find them. */
  private int split(Records records, byte[] text, int from, int limit) {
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

  private int linesEndingIn(Chunk chunk) {
    Records records = rules.records();
    int count = 0;
    for (int start = chunk.start(); start < chunk.end(); ) {
      int end = records.end(chunk.bytes(), start, chunk.end());
      count += end < chunk.end() || chunk.endsFile() ? 1 : 0;
      start = records.next(chunk.bytes(), end);
    }
    return count;
  }
}
