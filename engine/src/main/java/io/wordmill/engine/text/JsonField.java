package io.wordmill.engine.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.wordmill.engine.count.WordSink;
import io.wordmill.engine.input.Chunk;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Input;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Limits;
import io.wordmill.spec.Reason;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;
import java.nio.charset.CodingErrorAction;

/** Takes the text of one field out of JSON records, for one thread. */
final class JsonField {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
          // Python writes NaN and Infinity.
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(Limits.LINE_BYTES)
                  .maxNumberLength(Limits.LINE_BYTES)
                  .build())
          .build();

  private final String path;
  private final CharsetEncoder encoder = UTF_8.newEncoder();

  /** The field's text, as lines that each have an end. */
  private ByteBuffer text = ByteBuffer.allocate(64 << 10);

  private long records;
  private long recordsWithoutField;

  JsonField(String path, Input.OnMalformed onMalformed) {
    this.path = path;
    if (onMalformed == Input.OnMalformed.Replace) {
      encoder.onMalformedInput(CodingErrorAction.REPLACE).replaceWith("\ufffd".getBytes(UTF_8));
    }
  }

  byte[] text() {
    return text.array();
  }

  int length() {
    return text.position();
  }

  void clear() {
    text.clear();
  }

  /** Adds the field of the record in part of a chunk to the text. */
  void extract(Chunk chunk, int start, int end) {
    try (JsonParser parser = JSON.createParser(chunk.bytes(), start, end - start)) {
      if (parser.nextToken() == null) {
        return;
      }
      int before = length();
      readValue(parser, 0, before);
      if (parser.nextToken() != null) {
        throw new JsonParseException(parser, "a second value");
      }
      records++;
      recordsWithoutField += length() == before ? 1 : 0;
    } catch (CharacterCodingException e) {
      throw malformed(
          chunk,
          start,
          "escapes half of a surrogate pair: set input.onMalformed (--on-malformed) to Replace");
    } catch (StreamConstraintsException e) {
      throw malformed(
          chunk, start, "is past the limit of 1,000 levels, or of 50,000 characters in a name");
    } catch (IOException e) {
      // Jackson's own message quotes the record.
      throw malformed(
          chunk,
          start,
          "is not valid JSON: input.jsonField (--json-field) needs one whole value on each line");
    }
  }

  Counters counters() {
    return Counters.NONE
        .plus(Counter.JSON_RECORDS, records)
        .plus(Counter.RECORDS_WITHOUT_FIELD, recordsWithoutField);
  }

  /** Reads a value that so many characters of the path lead to. A name may itself hold dots. */
  private void readValue(JsonParser parser, int matched, int before) throws IOException {
    if (matched > path.length()) {
      readText(parser);
    } else if (parser.currentToken() == JsonToken.START_OBJECT) {
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        parser.nextToken();
        int end = matched + name.length();
        if (path.startsWith(name, matched) && (end == path.length() || path.charAt(end) == '.')) {
          if (end == path.length()) {
            // Of a repeated name the last counts, as in JavaScript and Python.
            text.position(before);
          }
          readValue(parser, end + 1, before);
        } else {
          parser.skipChildren();
        }
      }
    } else {
      parser.skipChildren();
    }
  }

  private void readText(JsonParser parser) throws IOException {
    switch (parser.currentToken()) {
      case START_ARRAY -> {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          readText(parser);
        }
      }
      case START_OBJECT, VALUE_NULL -> parser.skipChildren();
      default ->
          appendLines(
              CharBuffer.wrap(
                  parser.getTextCharacters(), parser.getTextOffset(), parser.getTextLength()));
    }
  }

  private void appendLines(CharBuffer chars) throws CharacterCodingException {
    int start = length();
    CoderResult result = encoder.reset().encode(chars, text, true);
    while (result.isOverflow() || text.remaining() <= WordSink.PADDING) {
      int capacity = text.capacity() + Math.max(text.capacity() / 2, chars.remaining());
      text = ByteBuffer.allocate(capacity).put(text.flip());
      result = encoder.encode(chars, text, true);
    }
    if (result.isError()) {
      result.throwException();
    }
    // After a final CR this makes CRLF, which is still one end.
    if (length() == start || text.get(length() - 1) != '\n') {
      text.put((byte) '\n');
    }
  }

  private static JobException malformed(Chunk chunk, int start, String problem) {
    return new JobException(
        Reason.MalformedInput, "the record in " + chunk.placeOf(start) + " " + problem);
  }
}
