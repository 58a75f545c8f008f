package io.wordmill.engine.text;

import static java.util.Objects.requireNonNull;

import io.wordmill.engine.read.LineFinder;
import io.wordmill.engine.read.Records;
import io.wordmill.engine.records.RecordBatch;
import io.wordmill.engine.records.RecordSink;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Input;
import io.wordmill.spec.Tokenizer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One thread's way from records to words: selects the texts, splits them, and makes the keys. */
final class WordFinder implements RecordSink {
  /** A shorter text is searched for one line end after another. */
  private static final int MANY_LINES_BYTES = 256;

  private final TextRules rules;
  private final Supplier<Splitter> newSplitter;
  private final Folding folding;
  private final LimitedSink sink;
  private final LineFinder lineFinder = new LineFinder();
  private Stages stages;
  private Counters earlier = Counters.NONE;

  WordFinder(TextRules rules, Supplier<Splitter> newSplitter, Folding folding, WordSink sink) {
    this.rules = rules;
    this.newSplitter = newSplitter;
    this.folding = folding;
    this.sink = new LimitedSink(sink);
    this.stages = new Stages();
  }

  @Override
  public int acceptText(String path, Records lines, byte[] text, int from, int limit) {
    sink.readFrom(path);
    stages.words.use(text);
    boolean splitsEach = rules.splitsByLine() || lines instanceof Records.Delimited;
    int count = stages.split(lines, splitsEach, from, limit);
    stages.flush();
    return splitsEach ? count : 0;
  }

  @Override
  public void accept(RecordBatch batch) {
    sink.readFrom(batch.path());
    stages.accept(batch);
  }

  @Override
  public boolean takesTokens() {
    return stages.keepsTokens && !stages.isOncePerRecord && stages.filter().passesAll();
  }

  @Override
  public void acceptTokens(String path, byte[] text, int[] bounds, int tokens, int records) {
    sink.readFrom(path);
    stages.filter().countWithoutText(records - tokens);
    stages.words.use(text);
    stages.words.addAll(bounds, tokens);
  }

  @Override
  public boolean tests(int field) {
    return rules.where().stream().anyMatch(test -> test.field() == field);
  }

  @Override
  public boolean admits(int field, byte[] text, int start, int end) {
    return stages.filter().admits(field, text, start, end);
  }

  /** The stages keep their buffers and their last text, so they are replaced. */
  @Override
  public void shrink() {
    // The next chunk of a file record needs the last words of this one.
    if (!rules.format().readsFileRecordsInChunks() || rules.spec().get(Tokenizer.NGRAMS) == 1) {
      earlier = counters();
      stages = new Stages();
    }
  }

  Counters counters() {
    return earlier.plus(stages.counters());
  }

  /** Words go from the splitter through n-grams and groups, if the job has them, to the sink. */
  private final class Stages implements RecordFilter.Texts {
    private final Splitter splitter = newSplitter.get();
    private final boolean lowercasesText = rules.lowercasesText();
    private final boolean isOncePerRecord = rules.spec().get(Tokenizer.ONCE_PER_RECORD);
    private final boolean crossesLines = rules.spec().isSet(Input.RECORD);
    private final boolean takesWholeValues = rules.takesWholeValues();
    private final @Nullable GroupedWords groups;
    private final @Nullable Ngrams ngrams;
    private final Batch words;
    private final boolean keepsTokens;
    private @Nullable RecordFilter filter;
    private boolean dividesIntoLines;
    private boolean continuesRecord;
    private boolean needsNoSplit;

    Stages() {
      groups = rules.spec().isSet(Input.GROUP_BY) ? new GroupedWords(sink) : null;
      WordSink keys = groups == null ? sink : groups;
      ngrams =
          rules.foldsBeforeCounting()
              ? new Ngrams(rules.spec().get(Tokenizer.NGRAMS), folding, keys)
              : null;
      words = new Batch(ngrams == null ? keys : ngrams);
      keepsTokens = ngrams == null && rules.spec().get(Tokenizer.TYPE) == Tokenizer.Type.Whitespace;
    }

    RecordFilter filter() {
      if (filter == null) {
        filter = new RecordFilter(rules);
      }
      return filter;
    }

    void accept(RecordBatch batch) {
      words.use(batch.bytes());
      dividesIntoLines = batch.dividesIntoLines() && !takesWholeValues;
      continuesRecord = batch.continuesRecord();
      needsNoSplit = batch.hasTokens() && keepsTokens;
      filter().select(batch, this);
      flush();
    }

    @Override
    public void startRecord() {
      if (isOncePerRecord && !continuesRecord) {
        flush();
        sink.startRecord();
      }
    }

    @Override
    public Groups changeGroups() {
      flushWords();
      return requireNonNull(groups).groups();
    }

    @Override
    public void add(int start, int end) {
      if (needsNoSplit) {
        words.add(start, end);
        return;
      }
      split(dividesIntoLines ? Records.LINES : null, rules.splitsByLine(), start, end);
      if (ngrams != null) {
        splitter.flush(words);
      }
    }

    /** Returns the number of calls to the splitter. With no lines, the text is one line. */
    int split(@Nullable Records lines, boolean splitsEach, int from, int limit) {
      byte[] text = words.text();
      if (lowercasesText) {
        Folding.lowercaseAscii(text, from, limit);
      }
      if (ngrams != null) {
        ngrams.begin(crossesLines ? null : lines, text, from, limit, continuesRecord);
      }
      if (lines == null || !splitsEach) {
        splitter.split(from, limit, words);
        return 1;
      }
      if (lines instanceof Records.Lines && limit - from >= MANY_LINES_BYTES) {
        return splitter instanceof RegexSplitter regex
            ? regex.splitLines(from, limit, words)
            : splitLines(from, limit);
      }
      int count = 0;
      int start = from;
      do {
        int end = lines.end(text, start, limit);
        splitter.split(start, end, words);
        start = lines.next(text, end);
        count++;
      } while (start < limit);
      return count;
    }

    private int splitLines(int from, int limit) {
      int count = 0;
      for (lineFinder.start(from, limit); lineFinder.hasMore(); ) {
        int found = lineFinder.findMore(words.text());
        splitter.splitEach(lineFinder.bounds(), found, words);
        count += found;
      }
      return count;
    }

    void flush() {
      flushWords();
      if (groups != null) {
        groups.flush();
      }
    }

    private void flushWords() {
      splitter.flush(words);
      if (ngrams != null) {
        ngrams.flush();
      }
    }

    Counters counters() {
      return splitter
          .counters()
          .plus(filter == null ? Counters.NONE : filter.counters())
          .plus(ngrams == null ? Counters.NONE : ngrams.counters());
    }
  }
}
