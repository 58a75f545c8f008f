package io.wordmill.engine.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.wordmill.engine.merge.WordCount;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One {@code {"word":"the","count":3}} to a line. Only what JSON requires is escaped. */
final class JsonlFormat implements RecordFormat {
  private static final byte[] BEFORE_WORD = "{\"word\":\"".getBytes(UTF_8);
  private static final byte[] BEFORE_COUNT = "\",\"count\":".getBytes(UTF_8);
  private static final byte[] BEFORE_CONTROL = "\\u00".getBytes(UTF_8);
  private static final byte[] AFTER_COUNT = "}\n".getBytes(UTF_8);
  private static final int CONTROL_LENGTH = BEFORE_CONTROL.length + 2;

  /** Loads Jackson only once something is read. */
  private static final class Reading {
    static final JsonFactory JSON = new JsonFactory();
  }

  @Override
  public byte[] header() {
    return new byte[0];
  }

  @Override
  public int maxLength(int wordLength) {
    int frame = BEFORE_WORD.length + BEFORE_COUNT.length + AFTER_COUNT.length;
    return CONTROL_LENGTH * wordLength + Decimals.MAX_LENGTH + frame;
  }

  @Override
  public int write(byte[] word, int length, long count, byte[] into, int at) {
    int end = append(BEFORE_WORD, into, at);
    for (int i = 0; i < length; i++) {
      int value = Byte.toUnsignedInt(word[i]);
      if (value < ' ') {
        end = append(BEFORE_CONTROL, into, end);
        into[end++] = (byte) Character.forDigit(value >> 4, 16);
        into[end++] = (byte) Character.forDigit(value & 0xf, 16);
      } else {
        if (value == '"' || value == '\\') {
          into[end++] = '\\';
        }
        into[end++] = word[i];
      }
    }
    end = Decimals.write(count, into, append(BEFORE_COUNT, into, end));
    return append(AFTER_COUNT, into, end);
  }

  @Override
  public @Nullable WordCount parse(byte[] record) {
    try (JsonParser json = Reading.JSON.createParser(record)) {
      boolean hasWord =
          json.nextToken() == JsonToken.START_OBJECT && "word".equals(json.nextFieldName());
      String word = hasWord ? json.nextTextValue() : null;
      boolean hasCount =
          "count".equals(json.nextFieldName()) && json.nextToken() == JsonToken.VALUE_NUMBER_INT;
      if (word == null || !hasCount) {
        return null;
      }
      WordCount parsed = new WordCount(word.getBytes(UTF_8), json.getLongValue());
      return json.nextToken() == JsonToken.END_OBJECT ? parsed : null;
    } catch (IOException _) {
      return null;
    }
  }

  private static int append(byte[] text, byte[] into, int at) {
    System.arraycopy(text, 0, into, at, text.length);
    return at + text.length;
  }
}
