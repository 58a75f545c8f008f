package io.wordmill.engine.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.wordmill.engine.merge.WordCount;
import io.wordmill.engine.sort.GroupKey;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * RFC 4180 with LF line ends, under the header {@code word,count} or {@code group,word,count}.
 *
 * <p>A word or group that a spreadsheet could take for a formula gets an apostrophe in front.
 * Apostrophes and spaces at its start are ignored in that test, so a reader can always remove the
 * guard.
 */
final class CsvFormat implements RecordFormat {
  private static final byte GUARD = '\'';
  private static final byte QUOTE = '"';

  /** Spreadsheets in East Asian locales also start a formula at the full-width signs. */
  private static final byte[][] WIDE_SIGNS = {
    "＝".getBytes(UTF_8), "＋".getBytes(UTF_8), "－".getBytes(UTF_8), "＠".getBytes(UTF_8)
  };

  private final boolean isGrouped;

  CsvFormat(boolean isGrouped) {
    this.isGrouped = isGrouped;
  }

  @Override
  public byte[] header() {
    return (isGrouped ? "group,word,count\n" : "word,count\n").getBytes(UTF_8);
  }

  @Override
  public int maxLength(int keyLength) {
    return 2 * keyLength + Decimals.MAX_LENGTH + "\"'\",\"'\",\n".length();
  }

  @Override
  public int write(byte[] key, int length, long count, byte[] into, int at) {
    int end;
    if (isGrouped) {
      byte[] group = GroupKey.group(key);
      byte[] word = GroupKey.word(key, length);
      end = writeField(word, word.length, into, writeField(group, group.length, into, at));
    } else {
      end = writeField(key, length, into, at);
    }
    end = Decimals.write(count, into, end);
    into[end] = '\n';
    return end + 1;
  }

  /** Writes the text and the comma after it. */
  private static int writeField(byte[] word, int length, byte[] into, int at) {
    int end = at;
    boolean isFormula = isFormula(word, length);
    if (isFormula || needsQuotes(word, length)) {
      into[end++] = QUOTE;
      if (isFormula) {
        into[end++] = GUARD;
      }
      for (int i = 0; i < length; i++) {
        if (word[i] == QUOTE) {
          into[end++] = QUOTE;
        }
        into[end++] = word[i];
      }
      into[end++] = QUOTE;
    } else {
      System.arraycopy(word, 0, into, end, length);
      end += length;
    }
    into[end] = ',';
    return end + 1;
  }

  @Override
  public boolean quotesLineEnds() {
    return true;
  }

  @Override
  public @Nullable WordCount parse(byte[] record) {
    WordCount parsed = TsvFormat.splitAtLast(record, new byte[] {','});
    if (parsed == null) {
      return null;
    }
    byte[] fields = parsed.word();
    if (!isGrouped) {
      return new WordCount(decode(fields), parsed.count());
    }
    boolean isQuoted = false;
    for (int i = 0; i < fields.length; i++) {
      isQuoted ^= fields[i] == QUOTE;
      if (fields[i] == ',' && !isQuoted) {
        byte[] word = decode(Arrays.copyOfRange(fields, i + 1, fields.length));
        return new WordCount(GroupKey.of(decode(Arrays.copyOf(fields, i)), word), parsed.count());
      }
    }
    return null;
  }

  private static byte[] decode(byte[] field) {
    if (field.length == 0 || field[0] != QUOTE) {
      return field;
    }
    byte[] text = unquoted(field);
    boolean isGuarded = isFormula(text, text.length) && text[0] == GUARD;
    return isGuarded ? Arrays.copyOfRange(text, 1, text.length) : text;
  }

  private static byte[] unquoted(byte[] field) {
    ByteArrayOutputStream word = new ByteArrayOutputStream(field.length);
    for (int i = 1; i < field.length - 1; i += field[i] == QUOTE ? 2 : 1) {
      word.write(field[i]);
    }
    return word.toByteArray();
  }

  private static boolean isFormula(byte[] word, int length) {
    int first = 0;
    while (first < length && (word[first] == GUARD || word[first] == ' ')) {
      first++;
    }
    if (first == length) {
      return false;
    }
    return switch (word[first]) {
      case '=', '+', '-', '@', '\t', '\r', '\n' -> true;
      case (byte) 0xef -> first + 3 <= length && isWideSign(word, first);
      default -> false;
    };
  }

  private static boolean isWideSign(byte[] word, int at) {
    for (byte[] sign : WIDE_SIGNS) {
      if (Arrays.equals(word, at, at + sign.length, sign, 0, sign.length)) {
        return true;
      }
    }
    return false;
  }

  /** Spreadsheets may also cut at semicolons and white space, and a formula could follow those. */
  private static boolean needsQuotes(byte[] word, int length) {
    for (int i = 0; i < length; i++) {
      int value = Byte.toUnsignedInt(word[i]);
      if (value <= ' ' || value == QUOTE || value == ',' || value == ';') {
        return true;
      }
    }
    return length == 0;
  }
}
