package io.wordmill.engine.read;

import io.wordmill.spec.Limits;

/**
 * Where text may be cut: between words, or between records. A boundary is known from the bytes
 * around it, so two readers that start at different places agree on it.
 */
public sealed interface Boundaries permits Boundaries.Whitespace, Records, JsonValues {
  Boundaries WHITESPACE = new Whitespace(Limits.WORD_BYTES);

  /** How many bytes before a position {@link #isAt} reads. It also reads the byte at it. */
  int lookBehind();

  boolean isAt(byte[] text, int position);

  /** The limit on the bytes from one boundary to its {@link #end}. */
  int longest();

  /** The end of the word or record that starts at {@code from}; at most {@code limit}. */
  int end(byte[] text, int from, int limit);

  /** After any whitespace, but not inside CRLF, so that lines can be counted. */
  record Whitespace(int longest) implements Boundaries {
    public static boolean isSeparator(byte value) {
      return value == ' ' || value == '\n' || value == '\t' || value == '\r' || value == '\f';
    }

    @Override
    public int lookBehind() {
      return 1;
    }

    @Override
    public boolean isAt(byte[] text, int position) {
      return text[position - 1] == '\r' ? text[position] != '\n' : isSeparator(text[position - 1]);
    }

    @Override
    public int end(byte[] text, int from, int limit) {
      int end = from;
      while (end < limit && !isSeparator(text[end])) {
        end++;
      }
      return end;
    }
  }
}
