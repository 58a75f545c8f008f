package io.wordmill.engine.records;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.wordmill.engine.read.Chunk;
import io.wordmill.engine.read.Records;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Input;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Limits;
import io.wordmill.spec.Reason;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;

/**
 * Takes the text of one field out of JSON records, for one thread. The text is always shorter than
 * its records, so it is gathered at the start of their own chunk, behind the parser.
 */
final class JsonField implements InputFormat.Reader {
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

  private static final int NONE = -1;

  private final Records lines;
  private final String path;
  private final JsonString strings;

  /** The chunk's bytes, which start with the field's text, as lines that each have an end. */
  private byte[] text = {};

  private int length;
  private int lineStart;
  private int lineEnd;

  /** Where a value starts that is to be added once the parser has passed it. */
  private int pendingValue = NONE;

  /** The length of that value, unless it is a string. */
  private int pendingLength;

  private long linesRead;
  private long records;
  private long recordsWithoutField;
  private long skippedValues;

  JsonField(JsonLines format) {
    this.lines = format.lines();
    this.path = format.field();
    this.strings = new JsonString(format.onMalformed() == Input.OnMalformed.Replace);
  }

  @Override
  public void read(Chunk chunk, InputFormat.TextSink sink) {
    text = chunk.bytes();
    length = 0;
    for (int start = chunk.start(); start < chunk.end(); linesRead++) {
      int end = lines.end(text, start, chunk.end());
      extract(chunk, start, end);
      start = lines.next(text, end);
    }
    var _ = sink.accept(Records.LINES, text, 0, length);
  }

  /** Adds the field of the line in part of a chunk to the text, which overwrites that line. */
  private void extract(Chunk chunk, int start, int end) {
    lineStart = start;
    lineEnd = end;
    try (JsonParser parser = JSON.createParser(text, start, end - start)) {
      JsonToken first = parser.nextToken();
      if (first == JsonToken.START_ARRAY) {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          readRecord(parser);
        }
      } else if (first != null) {
        readRecord(parser);
      }
      if (parser.nextToken() != null) {
        throw new JsonParseException(parser, "a second value");
      }
    } catch (CharacterCodingException e) {
      throw malformed(
          chunk,
          start,
          "escapes half of a surrogate pair: set " + Input.ON_MALFORMED + " to Replace");
    } catch (StreamConstraintsException e) {
      throw malformed(
          chunk,
          start,
          "is past the limit of 1,000 levels, of 50,000 characters in a name, or of 16 MiB in a number");
    } catch (IOException e) {
      // Jackson's own message quotes the record.
      throw malformed(
          chunk,
          start,
          "is not valid JSON: " + Input.JSON_FIELD + " needs one whole value on each line");
    }
  }

  @Override
  public Counters counters() {
    Counters counters =
        Counters.NONE
            .plus(Counter.LINES, linesRead)
            .plus(Counter.JSON_RECORDS, records)
            .plus(Counter.RECORDS_WITHOUT_FIELD, recordsWithoutField);
    if (skippedValues > 0) {
      counters = counters.plus(Counter.SKIPPED_VALUES, skippedValues);
    }
    long replaced = strings.replacedBytes();
    return replaced == 0 ? counters : counters.plus(Counter.REPLACED_BYTES, replaced);
  }

  private void readRecord(JsonParser parser) throws IOException {
    int before = length;
    readValue(parser, 0, before);
    addPendingValue();
    records++;
    recordsWithoutField += length == before ? 1 : 0;
  }

  /**
   * Reads a value that so many characters of the path lead to.
   *
   * @param before the length of the text at the start of the record, or of the array's element
   */
  private void readValue(JsonParser parser, int matched, int before) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_ARRAY) {
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        addPendingValue();
        readValue(parser, matched, length);
      }
    } else if (matched <= path.length()) {
      if (token == JsonToken.START_OBJECT) {
        readMembers(parser, matched, before);
      }
    } else if (token == JsonToken.START_OBJECT) {
      skippedValues++;
      parser.skipChildren();
    } else if (token != JsonToken.VALUE_NULL) {
      pendingValue = lineStart + (int) parser.currentTokenLocation().getByteOffset();
      pendingLength = token == JsonToken.VALUE_STRING ? NONE : parser.getTextLength();
    }
  }

  /** A name may itself hold dots, and so match several parts of the path. */
  private void readMembers(JsonParser parser, int matched, int before) throws IOException {
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      parser.nextToken();
      int end = matched + name.length();
      if (path.startsWith(name, matched) && (end == path.length() || path.charAt(end) == '.')) {
        addPendingValue();
        if (end == path.length() && length > before) {
          // Of a repeated name the last counts, as in JavaScript and Python.
          skippedValues++;
          length = before;
        }
        readValue(parser, end + 1, before);
      } else {
        parser.skipChildren();
      }
    }
  }

  private void addPendingValue() throws CharacterCodingException {
    if (pendingValue == NONE) {
      return;
    }
    int start = length;
    if (pendingLength == NONE) {
      length = strings.unescape(text, pendingValue, lineEnd, length);
    } else {
      System.arraycopy(text, pendingValue, text, length, pendingLength);
      length += pendingLength;
    }
    // After a final CR this makes CRLF, which is still one end.
    if (length == start || text[length - 1] != '\n') {
      text[length++] = '\n';
    }
    pendingValue = NONE;
  }

  private static JobException malformed(Chunk chunk, int start, String problem) {
    return new JobException(
        Reason.MalformedInput, "the record in " + chunk.placeOf(start) + " " + problem);
  }
}
