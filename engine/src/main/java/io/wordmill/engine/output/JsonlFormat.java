package io.wordmill.engine.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.wordmill.engine.merge.WordCount;
import io.wordmill.engine.sort.GroupKey;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * One {@code {"word":"the","count":3}} to a line, after a {@code "group"} if there is one. Only
 * what JSON requires is escaped.
 */
final class JsonlFormat implements RecordFormat {
  private static final byte[] BEFORE_WORD = "{\"word\":\"".getBytes(UTF_8);
  private static final byte[] BEFORE_GROUP = "{\"group\":\"".getBytes(UTF_8);
  private static final byte[] AFTER_GROUP = "\",\"word\":\"".getBytes(UTF_8);
  private static final byte[] BEFORE_COUNT = "\",\"count\":".getBytes(UTF_8);
  private static final byte[] BEFORE_CONTROL = "\\u00".getBytes(UTF_8);
  private static final byte[] AFTER_COUNT = "}\n".getBytes(UTF_8);
  private static final int CONTROL_LENGTH = BEFORE_CONTROL.length + 2;

  /** Loads Jackson only once something is read. */
  private static final class Reading {
    static final JsonFactory JSON = new JsonFactory();
  }

  private final boolean isGrouped;

  JsonlFormat(boolean isGrouped) {
    this.isGrouped = isGrouped;
  }

  @Override
  public byte[] header() {
    return new byte[0];
  }

  @Override
  public int maxLength(int keyLength) {
    int frame = BEFORE_GROUP.length + AFTER_GROUP.length + BEFORE_COUNT.length + AFTER_COUNT.length;
    return CONTROL_LENGTH * keyLength + Decimals.MAX_LENGTH + frame;
  }

  @Override
  public int write(byte[] key, int length, long count, byte[] into, int at) {
    int end;
    if (isGrouped) {
      byte[] group = GroupKey.group(key);
      end = escape(group, 0, group.length, into, append(BEFORE_GROUP, into, at));
      end = escape(key, GroupKey.wordStart(key, 0), length, into, append(AFTER_GROUP, into, end));
    } else {
      end = escape(key, 0, length, into, append(BEFORE_WORD, into, at));
    }
    end = Decimals.write(count, into, append(BEFORE_COUNT, into, end));
    return append(AFTER_COUNT, into, end);
  }

  private static int escape(byte[] word, int from, int to, byte[] into, int at) {
    int end = at;
    for (int i = from; i < to; i++) {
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
    return end;
  }

  @Override
  public @Nullable WordCount parse(byte[] record) {
    try (JsonParser json = Reading.JSON.createParser(record)) {
      if (json.nextToken() != JsonToken.START_OBJECT) {
        return null;
      }
      byte[] group = isGrouped ? readText(json, "group") : new byte[0];
      byte[] word = readText(json, "word");
      boolean hasCount =
          "count".equals(json.nextFieldName()) && json.nextToken() == JsonToken.VALUE_NUMBER_INT;
      if (group == null || word == null || !hasCount) {
        return null;
      }
      WordCount parsed =
          new WordCount(isGrouped ? GroupKey.of(group, word) : word, json.getLongValue());
      return json.nextToken() == JsonToken.END_OBJECT ? parsed : null;
    } catch (IOException _) {
      return null;
    }
  }

  private static byte @Nullable [] readText(JsonParser json, String field) throws IOException {
    String text = field.equals(json.nextFieldName()) ? json.nextTextValue() : null;
    return text == null ? null : text.getBytes(UTF_8);
  }

  private static int append(byte[] text, byte[] into, int at) {
    System.arraycopy(text, 0, into, at, text.length);
    return at + text.length;
  }
}
