package io.wordmill.engine.records;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import io.wordmill.spec.Input;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Takes the wanted fields out of one JSON record. The parser only checks and skips strings. They
 * are unescaped where they lie, once the whole record is known to be valid.
 */
final class JsonValue {
  /** In place of the end of a string that is still escaped, and starts at its quote. */
  private static final int ESCAPED = -1;

  private static final int MAX_NAMES = 200;

  private final RecordBatch batch;
  private final RecordTally tally;
  private final JsonPaths root;
  private final JsonString strings;

  /** For each field, the entries before this one were already searched for a repeated name. */
  private final int[] searched;

  /** Where the parser's text starts in the batch's array. */
  private int base;

  JsonValue(InputFormat format, RecordBatch batch, RecordTally tally) {
    this.batch = batch;
    this.tally = tally;
    this.root = JsonPaths.of(format.fields().list());
    this.strings =
        new JsonString(format.spec().get(Input.ON_MALFORMED) == Input.OnMalformed.Replace);
    this.searched = new int[format.fields().list().size()];
  }

  long replacedBytes() {
    return strings.replacedBytes();
  }

  /** Reads the value at the parser's current token into the batch's current record. */
  void read(JsonParser parser, int parserStart) throws IOException {
    base = parserStart;
    Arrays.fill(searched, 0);
    readValue(parser, root, batch.size());
  }

  /** Unescapes the record's strings. The parser must have passed them all. */
  void finish(int limit) throws CharacterCodingException {
    int quote = -1;
    int end = 0;
    for (int entry = batch.recordStart(); entry < batch.size(); entry++) {
      if (batch.end(entry) == ESCAPED && batch.field(entry) >= 0) {
        // Two fields may name the same string.
        if (batch.start(entry) != quote) {
          quote = batch.start(entry);
          end = strings.unescape(batch.bytes(), quote, limit);
        }
        batch.setBounds(entry, quote + 1, end);
      }
    }
  }

  /** Notes the dotted paths in the first record, for the message about a field that none has. */
  void noteNames(JsonParser parser) {
    try {
      for (int tokens = 0; tokens < MAX_NAMES && parser.nextToken() != null; tokens++) {
        if (parser.currentToken().isScalarValue()) {
          tally.name(pathOf(parser.getParsingContext()));
        } else if (parser.getParsingContext().inRoot()) {
          return;
        }
      }
    } catch (IOException _) {
      // Reading the record reports this.
    }
  }

  private static String pathOf(JsonStreamContext context) {
    List<String> names = new ArrayList<>();
    for (JsonStreamContext level = context; level != null; level = level.getParent()) {
      if (level.inObject()) {
        names.addFirst(level.getCurrentName());
      }
    }
    return String.join(".", names);
  }

  /** {@code first} is the first entry of the record, or of the enclosing array's element. */
  private void readValue(JsonParser parser, JsonPaths paths, int first) throws IOException {
    JsonToken token = parser.currentToken();
    if (token == JsonToken.START_ARRAY) {
      readElements(parser, paths);
    } else if (token == JsonToken.START_OBJECT) {
      if (paths.ending.length > 0) {
        batch.skipValue();
      }
      readMembers(parser, paths, first);
    } else {
      for (int field : paths.ending) {
        addScalar(parser, field);
      }
    }
  }

  private void addScalar(JsonParser parser, int field) throws IOException {
    JsonToken token = parser.currentToken();
    if (token != JsonToken.VALUE_NULL) {
      int start = base + (int) parser.currentTokenLocation().getByteOffset();
      batch.addBounds(
          field, start, token == JsonToken.VALUE_STRING ? ESCAPED : start + parser.getTextLength());
    } else if (field != Fields.TEXT) {
      batch.addNull(field);
    }
  }

  private void readElements(JsonParser parser, JsonPaths paths) throws IOException {
    int[] besideText = paths.fieldsBesideText();
    int index = 0;
    for (; parser.nextToken() != JsonToken.END_ARRAY; index++) {
      JsonPaths inside = paths.element(index);
      if (inside == null) {
        parser.skipChildren();
      } else {
        readValue(parser, inside, batch.size());
      }
      for (int i = 1; i < besideText.length; i++) {
        batch.endElement(besideText[i]);
      }
    }
    if (index == 0) {
      if (besideText.length > 0) {
        batch.addEntry(Fields.TEXT, RecordBatch.EMPTY_LIST, 0);
      }
      for (int field : paths.ending) {
        if (field != Fields.TEXT) {
          batch.addEmptyList(field);
        }
      }
    }
  }

  private void readMembers(JsonParser parser, JsonPaths paths, int first) throws IOException {
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      parser.nextToken();
      JsonPaths inside = paths.member(name);
      if (inside == null) {
        parser.skipChildren();
      } else {
        for (int field : inside.ending) {
          withdrawEarlier(field, first);
        }
        readValue(parser, inside, first);
      }
    }
  }

  /** If a name is repeated, its last value counts, as in JavaScript and Python. */
  private void withdrawEarlier(int field, int first) {
    boolean isRepeated = false;
    for (int entry = Math.max(first, searched[field]); entry < batch.size(); entry++) {
      if (batch.field(entry) == field) {
        batch.withdraw(entry);
        isRepeated = true;
      }
    }
    searched[field] = batch.size();
    if (isRepeated) {
      batch.skipValue();
    }
  }
}
