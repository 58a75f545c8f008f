package io.wordmill.engine.records;

import io.wordmill.engine.plan.FileRange;
import io.wordmill.engine.read.Boundaries;
import io.wordmill.engine.read.Chunks;
import io.wordmill.engine.read.JsonValues;
import io.wordmill.engine.read.Reading;
import io.wordmill.engine.read.Records;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Storage;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Input;
import io.wordmill.spec.Tokenizer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** How a job's files hold records. It picks the reader for each file. Thread-safe. */
public final class InputFormat {
  /** Any other file may be a table under an odd name, whose rows must not go missing. */
  private static final String NOTE =
      "(README|LICEN[CS]E|NOTICE|COPYING)[-.]\\w+"
          + "|(?is:readme|licen[cs]e|notice|copying|(md5|sha\\d*|check)sums"
          + "|(?!part-).*\\.(md|rst|txt|json|ya?ml|cff|log|py|ipynb))";

  private final CountSpec spec;
  private final FileFormat.Choice choice;
  private final Fields fields;

  private InputFormat(CountSpec spec, FileFormat.Choice choice) {
    this.spec = spec;
    this.choice = choice;
    this.fields = new Fields(spec);
  }

  /** Reads every file as text or JSON. */
  public static InputFormat of(CountSpec spec) {
    return of(spec, FileFormat.Choice.NONE);
  }

  public static InputFormat of(CountSpec spec, FileFormat.Choice choice) {
    return new InputFormat(spec, choice);
  }

  public Fields fields() {
    return fields;
  }

  /** Where text can be cut, if the tokenizer or the records need more than whole words. */
  public Boundaries recordBoundaries() {
    if (readsFileRecordsInChunks()) {
      return Records.LINES;
    }
    boolean isJsonValues = spec.isSet(Input.JSON_FIELD) && !spec.isSet(Input.RECORD_DELIMITER);
    return isJsonValues ? new JsonValues() : Records.of(spec);
  }

  /** Whether text can also be cut at any whitespace, if the tokenizer allows it. */
  public boolean canCutInsideRecords() {
    // A line ends in whitespace, but a delimiter may span it.
    return isPlainText() && !spec.isSet(Input.RECORD_DELIMITER);
  }

  /** Whether the planner may cut a file. */
  public boolean canCut(FileEntry file) {
    FileFormat format = choice.of(file);
    return format == null
        ? FileRange.canCut(file) && spec.get(Input.RECORD) != Input.Unit.File
        : format.canCut(file);
  }

  /** Whether the job wants a named column, and the file is one that only describes tables. */
  public boolean isNote(FileEntry file) {
    return hasNamedColumn()
        && !file.isPipe()
        && choice.of(file) == null
        && file.name().matches(NOTE);
  }

  /** The columns of text have only numbers, so such a job reads only tables. */
  boolean hasNamedColumn() {
    return spec.isSet(Input.COLUMN)
        && fields.isTextNamed()
        && fields.list().getFirst().number() == 0;
  }

  public boolean holdsLines(FileEntry file) {
    FileFormat format = choice.of(file);
    return format == null || format.holdsLines();
  }

  /**
   * Gives the records of the ranges to the sinks, on a thread per sink.
   *
   * @param boundaries where text is cut into chunks
   * @param countLines whether to count the lines of plain text
   */
  public Counters read(
      Storage storage,
      List<FileRange> ranges,
      Boundaries boundaries,
      boolean countLines,
      List<? extends RecordSink> sinks,
      Reading reading)
      throws IOException {
    List<FileRange> text = new ArrayList<>();
    Map<FileFormat, List<FileRange>> others = new LinkedHashMap<>();
    for (FileRange range : ranges) {
      FileFormat format = choice.of(range.file());
      (format == null ? text : others.computeIfAbsent(format, _ -> new ArrayList<>())).add(range);
    }
    // Text comes first, so that a file that cannot have a named column is refused at once.
    Counters counters =
        text.isEmpty() && !others.isEmpty()
            ? Counters.NONE
            : readText(
                new Chunks(storage, spec, boundaries, text, reading), countLines, sinks, reading);
    for (Map.Entry<FileFormat, List<FileRange>> each : others.entrySet()) {
      counters =
          counters.plus(
              new FormatReader(this, each.getKey(), storage, reading).read(each.getValue(), sinks));
    }
    return counters;
  }

  private Counters readText(
      Chunks chunks, boolean countLines, List<? extends RecordSink> sinks, Reading reading)
      throws IOException {
    List<ChunkReader> readers = new ArrayList<>();
    for (RecordSink sink : sinks) {
      readers.add(newReader(countLines, sink, reading));
    }
    chunks.feed(readers);
    Counters counters = Counters.NONE;
    for (ChunkReader reader : readers) {
      counters = counters.plus(reader.counters());
    }
    return counters;
  }

  /**
   * Fails a job whose counters show that the options do not suit its input. Returns the counters
   * without those that only served this check.
   */
  public Counters check(Counters mapped) {
    return RecordTally.check(fields, mapped);
  }

  /** A file record of any size is read in chunks, unless all of it decides whether it counts. */
  public boolean readsFileRecordsInChunks() {
    return spec.get(Input.RECORD) == Input.Unit.File && !fields.testsContent() && !skips();
  }

  CountSpec spec() {
    return spec;
  }

  private ChunkReader newReader(boolean countLines, RecordSink sink, Reading reading) {
    if (isPlainText()) {
      return new PlainText(Records.of(spec), countLines, sink);
    }
    return spec.isSet(Input.JSON_FIELD)
        ? new JsonRecords(this, sink, reading)
        : new TextRecords(this, sink, reading);
  }

  private boolean isPlainText() {
    return !fields.isTextNamed()
        && !skips()
        && !spec.isSet(Input.WHERE)
        && !spec.isSet(Input.GROUP_BY)
        && !spec.isSet(Input.RECORD)
        && !spec.isSet(Tokenizer.ONCE_PER_RECORD);
  }

  private boolean skips() {
    return spec.get(Input.ON_MALFORMED) == Input.OnMalformed.Skip;
  }
}
