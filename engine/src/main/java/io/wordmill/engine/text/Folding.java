package io.wordmill.engine.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.text.Normalizer2;
import io.wordmill.engine.bytes.Bytes;
import io.wordmill.engine.bytes.Scan;
import io.wordmill.engine.count.WordFold;
import io.wordmill.engine.input.TooLong;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Limits;
import io.wordmill.spec.Reason;
import io.wordmill.spec.Tokenizer;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Normalizes and lower-cases a word, then drops it if it is a stop word. */
final class Folding implements WordFold {
  /** Putting the marks of one letter in order takes quadratic time. Languages use a handful. */
  private static final int MOST_MARKS = 10_000;

  private final boolean lowercase;
  private final Tokenizer.Normalization normalization;
  private final Set<ByteBuffer> stopWords = new HashSet<>();

  Folding(Tokenizer tokenizer, List<byte[]> stopWords) {
    this.lowercase = tokenizer.lowercase();
    this.normalization = tokenizer.normalize();
    for (byte[] word : stopWords) {
      this.stopWords.add(ByteBuffer.wrap(rewrite(word)));
    }
  }

  @Override
  public byte @Nullable [] fold(byte[] word) {
    byte[] folded = rewrite(word);
    return isStopWord(folded, 0, folded.length) ? null : folded;
  }

  boolean isStopWord(byte[] text, int start, int end) {
    return !stopWords.isEmpty() && stopWords.contains(ByteBuffer.wrap(text, start, end - start));
  }

  /** Whether {@link #rewriteAscii} is all that any text needs. */
  boolean leavesUnicode() {
    return !lowercase && normalization == Tokenizer.Normalization.None;
  }

  /** Rewrites eight ASCII characters at once. */
  long rewriteAscii(long bytes) {
    return lowercase ? lowercaseAscii(bytes) : bytes;
  }

  /** Lower-cases padded text in place, in SIMD, which leaves the fold few words to change. */
  static void lowercaseAscii(byte[] text, int start, int end) {
    int groups = Math.ceilDiv(end - start, Long.BYTES);
    for (int i = 0; i < groups; i++) {
      int at = start + Long.BYTES * i;
      Bytes.putLong(text, at, lowercaseAscii(Bytes.getLong(text, at)));
    }
  }

  private static long lowercaseAscii(long bytes) {
    return bytes | ((Scan.between(bytes & ~Scan.HIGH_BITS, 'A', 'Z') & ~bytes) >>> 2);
  }

  byte[] rewrite(byte[] word) {
    if (leavesUnicode()) {
      return word;
    }
    byte[] rewritten = new byte[word.length];
    for (int i = 0; i < word.length; i++) {
      if (word[i] < 0) {
        return rewriteUnicode(word);
      }
      rewritten[i] = (byte) rewriteAscii(word[i]);
    }
    return rewritten;
  }

  private byte[] rewriteUnicode(byte[] word) {
    String text = new String(word, UTF_8);
    if (normalization != Tokenizer.Normalization.None && text.length() > MOST_MARKS) {
      checkMarks(text);
    }
    text = normalize(text);
    if (lowercase) {
      // Lower-casing can leave a letter and a mark that have a composed form only in lower case.
      text = normalize(UCharacter.toLowerCase(Locale.ROOT, text));
    }
    byte[] rewritten = text.getBytes(UTF_8);
    if (rewritten.length > Limits.WORD_BYTES) {
      throw TooLong.word("that was normalized or lower-cased");
    }
    return rewritten;
  }

  private static void checkMarks(String text) {
    Normalizer2 decomposition = Normalizer2.getNFKDInstance();
    int marks = 0;
    for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
      marks = decomposition.hasBoundaryBefore(text.codePointAt(i)) ? 0 : marks + 1;
      if (marks > MOST_MARKS) {
        throw new JobException(
            Reason.LimitExceeded,
            "a word is past the limit of "
                + MOST_MARKS
                + " combining marks in a row: leave out tokenizer.normalize (--normalize)");
      }
    }
  }

  private String normalize(String text) {
    return switch (normalization) {
      case None -> text;
      case NFC -> Normalizer2.getNFCInstance().normalize(text);
      case NFKC -> Normalizer2.getNFKCInstance().normalize(text);
    };
  }
}
