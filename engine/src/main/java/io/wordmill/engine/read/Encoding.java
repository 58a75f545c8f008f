package io.wordmill.engine.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.wordmill.spec.Compression;
import io.wordmill.spec.Input;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Set;

/** The charset of one file, and what to do with bytes that are invalid in it. */
record Encoding(Charset charset, Input.OnMalformed onMalformed) {
  /** Multi-byte charsets without state, in which a byte that looks like whitespace always is. */
  private static final Set<String> SELF_SYNCHRONIZING =
      Set.of("GBK", "GB2312", "Big5", "Big5-HKSCS", "Shift_JIS", "windows-31j", "EUC-JP", "EUC-KR");

  private static final String WHITESPACE = " \t\n\r\f";

  boolean isUtf8() {
    return charset.equals(UTF_8);
  }

  /** Whether these boundaries can be found in the bytes before they are decoded. */
  boolean shows(Boundaries boundaries) {
    if (isUtf8()) {
      return true;
    }
    if (boundaries instanceof Records.Delimited
        || boundaries instanceof JsonValues
        || !charset.canEncode()) {
      return false;
    }
    if (SELF_SYNCHRONIZING.contains(charset.name())) {
      // Replacing a broken character may swallow the whitespace after it.
      return onMalformed == Input.OnMalformed.Fail;
    }
    return charset.newEncoder().maxBytesPerChar() == 1
        && Arrays.equals(WHITESPACE.getBytes(charset), WHITESPACE.getBytes(UTF_8));
  }

  /** Whether the chunk is valid UTF-8 as it stands. */
  boolean accepts(Chunk chunk) {
    return isUtf8() && Utf8.isValid(chunk.bytes, chunk.start, chunk.end);
  }

  boolean replaces() {
    return onMalformed == Input.OnMalformed.Replace;
  }

  boolean skips() {
    return onMalformed == Input.OnMalformed.Skip;
  }

  JobException malformed(Place place) {
    // Damage can give garbage well before the checksum that would expose it.
    boolean isCompressed = Compression.ofFile(place.path()) != Compression.None;
    return new JobException(
        Reason.MalformedInput,
        place
            + " is not valid "
            + charset.name()
            + (isCompressed ? ", or the file is damaged" : "")
            + ": set "
            + Input.ENCODING
            + ", which applies to every file, to their charset;"
            + " or leave the file out with "
            + Input.EXCLUDE
            + "; or, if it is text with a few"
            + " bad bytes, set "
            + Input.ON_MALFORMED
            + " to Replace or Skip");
  }
}
