package io.wordmill.engine.read;

import io.wordmill.engine.base.Scan;
import io.wordmill.engine.codec.BulkInputStream;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.regex.Pattern;

/**
 * Lets a top-level JSON array of any size be read in chunks. Its brackets and commas become {@link
 * JsonValues#SEPARATOR}, so its elements become top-level values at the same offsets.
 */
final class JsonArrays extends BulkInputStream {
  private static final Pattern START = Pattern.compile("\ufeff?\\s*+\\[\\s*+[{\\[\"]");

  private final InputStream source;
  private final String path;
  private final boolean skips;
  private long depth;
  private boolean isInArray;
  private boolean isInString;
  private boolean isEscaped;

  JsonArrays(InputStream source, String path, boolean skips) {
    this.skips = skips;
    this.source = source;
    this.path = path;
  }

  /** Whether a file starts with an array of records. A stray line like "[INFO] up" does not. */
  static boolean starts(byte[] head, Charset charset) {
    return START
        .matcher(new String(head, 0, Math.min(head.length, FileHead.BYTES), charset))
        .lookingAt();
  }

  /** The array must be padded after {@code at + length}, as a chunk's is. */
  @Override
  public int read(byte[] into, int at, int length) throws IOException {
    int count = source.read(into, at, length);
    if (count < 0 && isInArray && !skips) {
      // No JSON ends with this, so the parser fails, and names the line of the first bad record.
      isInArray = false;
      into[at] = '[';
      return 1;
    }
    if (count < 0 && isInArray) {
      // Skipping is no remedy here: the records after a lost bracket cannot be told apart.
      throw new JobException(
          Reason.MalformedInput,
          path
              + " is not valid JSON: its array does not end, so the file is cut short or lacks a bracket");
    }
    int limit = at + count;
    for (int i = at; i < limit; ) {
      i = isInString ? skipString(into, i, limit) : rewrite(into, i);
    }
    return count;
  }

  private int skipString(byte[] text, int from, int limit) {
    if (isEscaped) {
      isEscaped = false;
      return from + 1;
    }
    int stop = Scan.indexOfEither(text, from, limit, (byte) '"', (byte) '\\');
    if (stop < limit) {
      isEscaped = text[stop] == '\\';
      isInString = isEscaped;
    }
    return stop + 1;
  }

  private int rewrite(byte[] text, int at) {
    byte value = text[at];
    if (value == '"') {
      isInString = true;
    } else if (value == '[' && depth == 0) {
      isInArray = true;
      depth = 1;
      text[at] = JsonValues.SEPARATOR;
    } else if (value == '[' || value == '{') {
      depth++;
    } else if (isInArray && depth == 1) {
      if (value == ',' || value == ']') {
        isInArray = value == ',';
        depth = isInArray ? 1 : 0;
        text[at] = JsonValues.SEPARATOR;
      }
    } else if ((value == ']' || value == '}') && depth > 0) {
      depth--;
    }
    return at + 1;
  }

  @Override
  public void close() throws IOException {
    source.close();
  }
}
