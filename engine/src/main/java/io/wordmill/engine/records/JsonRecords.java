package io.wordmill.engine.records;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.wordmill.engine.read.Chunk;
import io.wordmill.engine.read.JsonValues;
import io.wordmill.engine.read.Place;
import io.wordmill.engine.read.Reading;
import io.wordmill.engine.read.Records;
import io.wordmill.engine.read.Utf8;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Input;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Limits;
import io.wordmill.spec.Reason;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;

/**
 * Finds the records of JSON: its top-level values, on one line each or pretty-printed, and the
 * elements of those that are arrays.
 */
final class JsonRecords extends BatchingReader {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          // Python writes NaN and Infinity.
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  // The parser holds numbers, and only skips strings.
                  .maxStringLength(Limits.WORD_BYTES)
                  .maxNumberLength(Limits.WORD_BYTES)
                  .build())
          .build();

  private static final JsonValues VALUES = new JsonValues();

  private final Records delimited;
  private final boolean skips;
  private final JsonValue value;

  /** The bytes from here on are unchanged, and their line ends are not yet counted. */
  private int position;

  private long linesInChunk;
  private long lines;

  JsonRecords(InputFormat format, RecordSink sink, Reading reading) {
    super(format, Counter.JSON_RECORDS, sink, reading);
    this.delimited = Records.of(format.spec());
    this.skips = format.spec().get(Input.ON_MALFORMED) == Input.OnMalformed.Skip;
    this.value = new JsonValue(format, batch, tally);
  }

  @Override
  public Counters counters() {
    return super.counters()
        .plus(Counter.LINES, lines)
        .plusIfAny(Counter.REPLACED_BYTES, value.replacedBytes());
  }

  @Override
  void read(Chunk chunk) {
    byte[] text = chunk.bytes();
    batch.start(chunk.placeOf(0).path(), text, true);
    position = chunk.start();
    linesInChunk = 0;
    if (chunk.startsFile() && !tally.hasSeenAll()) {
      noteNames(chunk);
    }
    if (delimited instanceof Records.Delimited) {
      for (; position < chunk.end(); lines++) {
        int end = delimited.end(text, position, chunk.end());
        readValues(chunk, end);
        moveTo(text, Math.min(delimited.next(text, end), chunk.end()));
      }
      return;
    }
    byte last = text[chunk.end() - 1];
    readValues(chunk, chunk.end());
    lines += linesInChunk + (chunk.endsFile() && last != '\n' && last != '\r' ? 1 : 0);
  }

  private void noteNames(Chunk chunk) {
    int start = startOfValue(chunk.bytes(), chunk.start(), chunk.end());
    try (JsonParser parser = JSON.createParser(chunk.bytes(), start, chunk.end() - start)) {
      value.noteNames(parser);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void readValues(Chunk chunk, int limit) {
    byte[] text = chunk.bytes();
    for (moveTo(text, startOfValue(text, position, limit));
        position < limit;
        moveTo(text, startOfValue(text, position, limit))) {
      int start = position;
      long line = linesInChunk;
      try {
        readValue(chunk, limit);
      } catch (IOException e) {
        if (!skips) {
          throw malformed(chunk.placeOf(start).plusLines(line), e);
        }
        batch.skipRecord();
        moveTo(text, afterMalformed(text, limit));
      }
    }
  }

  private void readValue(Chunk chunk, int limit) throws IOException {
    byte[] text = chunk.bytes();
    int start = position;
    boolean isScalar = text[start] != '{' && text[start] != '[';
    int end = isScalar ? endOfLine(text, start, limit) : limit;
    try (JsonParser parser = JSON.createParser(text, start, end - start)) {
      boolean hasRecords = parser.nextToken() == JsonToken.START_ARRAY && !chunk.holdsElements();
      if (hasRecords) {
        readElements(chunk, parser, start);
      } else {
        value.read(parser, start);
      }
      if (!isScalar) {
        end = start + (int) parser.currentLocation().getByteOffset();
      }
      if (isScalar ? parser.nextToken() != null : !endsLine(text, end, limit)) {
        throw new JsonParseException(parser, "a second value");
      }
      if (hasRecords) {
        moveTo(text, end);
      } else {
        endRecord(chunk, end);
      }
    }
  }

  private void readElements(Chunk chunk, JsonParser parser, int start) throws IOException {
    for (JsonToken next = parser.nextToken(); next != JsonToken.END_ARRAY; ) {
      value.read(parser, start);
      next = parser.nextToken();
      endRecord(chunk, start + (int) parser.currentTokenLocation().getByteOffset());
    }
  }

  private void endRecord(Chunk chunk, int end) throws CharacterCodingException {
    boolean isValid = chunk.isValid() || Utf8.isValidPart(chunk.bytes(), position, end);
    moveTo(chunk.bytes(), end);
    if (isValid && unescape(end)) {
      endRecord();
    } else {
      batch.skipRecord();
    }
  }

  private boolean unescape(int limit) throws CharacterCodingException {
    try {
      value.finish(limit);
      return true;
    } catch (CharacterCodingException e) {
      if (skips) {
        return false;
      }
      throw e;
    }
  }

  private void moveTo(byte[] text, int next) {
    linesInChunk += Records.lineEnds(text, position, next);
    position = next;
  }

  /**
   * Where to go on after a malformed record: at the next line that may start a value. A chunk may
   * end at any boundary, so passing one would make the counts depend on the cuts.
   */
  private int afterMalformed(byte[] text, int limit) {
    int at = position + 1;
    while (at < limit && !VALUES.isAt(text, at) && !startsUnindentedValue(text, at)) {
      at++;
    }
    return at;
  }

  private static boolean startsUnindentedValue(byte[] text, int at) {
    return Records.LINES.isAt(text, at)
        && !JsonValues.isWhitespace(text[at])
        && text[at] != '}'
        && text[at] != ']';
  }

  private static int startOfValue(byte[] text, int from, int limit) {
    int at = from;
    while (at < limit && (JsonValues.isWhitespace(text[at]) || text[at] == JsonValues.SEPARATOR)) {
      at++;
    }
    return at;
  }

  private static boolean endsLine(byte[] text, int from, int limit) {
    int at = from;
    while (at < limit && (text[at] == ' ' || text[at] == '\t')) {
      at++;
    }
    return at == limit || isLineEnd(text[at]);
  }

  private static int endOfLine(byte[] text, int from, int limit) {
    int at = from;
    while (at < limit && !isLineEnd(text[at])) {
      at++;
    }
    return at;
  }

  private static boolean isLineEnd(byte value) {
    return value == '\n' || value == '\r' || value == JsonValues.SEPARATOR;
  }

  /** Jackson's own message is not used, as it quotes the record. */
  private static JobException malformed(Place place, IOException cause) {
    String problem =
        switch (cause) {
          case CharacterCodingException _ ->
              "escapes half of a surrogate pair: set " + Input.ON_MALFORMED + " to Replace";
          case StreamConstraintsException _ ->
              "is past the limit of 1,000 levels, of 50,000 characters in a name, or of 16 MiB in a number";
          default ->
              "is not valid JSON, or has more after it on its line: to leave out such records, set "
                  + Input.ON_MALFORMED
                  + " to Skip, or if the file is not JSON, leave it out with "
                  + Input.EXCLUDE;
        };
    return new JobException(Reason.MalformedInput, "the record in " + place + " " + problem);
  }
}
