package io.wordmill.engine.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ibm.icu.lang.UCharacter;
import io.wordmill.engine.base.Bytes;
import io.wordmill.engine.base.Scan;
import io.wordmill.engine.read.TooLong;
import io.wordmill.engine.storage.Storage;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Limits;
import io.wordmill.spec.Tokenizer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Applies {@code normalize}, {@code lowercase} and {@code stopWords} to a word. */
public final class Folding implements WordFold {
  private final Tokenizer.Type type;
  private final boolean lowercase;
  private final Tokenizer.Normalization normalization;
  private final Set<ByteBuffer> stopWords = new HashSet<>();

  /** Reads the file of stop words. */
  Folding(CountSpec spec, Storage storage) {
    this.type = spec.get(Tokenizer.TYPE);
    this.lowercase = spec.get(Tokenizer.LOWERCASE);
    this.normalization =
        type == Tokenizer.Type.Words
                && spec.get(Tokenizer.NORMALIZE) == Tokenizer.Normalization.None
            ? Tokenizer.Normalization.NFC
            : spec.get(Tokenizer.NORMALIZE);
    String path = spec.getOrNull(Tokenizer.STOP_WORDS);
    try {
      for (String entry : path == null ? List.<String>of() : StopList.read(path, spec, storage)) {
        stopWords.add(ByteBuffer.wrap(rewriteUnicode(entry).getBytes(UTF_8)));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The fold that a tokenizer's options ask for, if any. */
  public static Optional<WordFold> of(CountSpec spec, Storage storage) {
    return isNeeded(spec) ? Optional.of(new Folding(spec, storage)) : Optional.empty();
  }

  static boolean isNeeded(CountSpec spec) {
    return spec.get(Tokenizer.LOWERCASE)
        || spec.get(Tokenizer.NORMALIZE) != Tokenizer.Normalization.None
        || spec.getOrNull(Tokenizer.STOP_WORDS) != null
        || spec.get(Tokenizer.TYPE) == Tokenizer.Type.Words;
  }

  @Override
  public boolean isStopWord(byte[] text, int start, int end) {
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
    int groups = (end - start) / Long.BYTES;
    for (int i = 0; i < groups; i++) {
      int at = start + Long.BYTES * i;
      Bytes.putLong(text, at, lowercaseAscii(Bytes.getLong(text, at)));
    }
    // The bytes after the end may be another field, which must keep its case.
    int rest = start + Long.BYTES * groups;
    long last = Bytes.getLong(text, rest);
    Bytes.putLong(text, rest, last | (lowercaseAscii(last) & ~(-1L << (Byte.SIZE * (end - rest)))));
  }

  private static long lowercaseAscii(long bytes) {
    return bytes | ((Scan.between(bytes & ~Scan.HIGH_BITS, 'A', 'Z') & ~bytes) >>> 2);
  }

  @Override
  public List<byte[]> rewrite(byte[] word) {
    if (leavesUnicode()) {
      return List.of(word);
    }
    byte[] rewritten = new byte[word.length];
    for (int i = 0; i < word.length; i++) {
      if (word[i] < 0) {
        return split(rewriteUnicode(new String(word, UTF_8)));
      }
      rewritten[i] = (byte) rewriteAscii(word[i]);
    }
    return List.of(rewritten);
  }

  private String rewriteUnicode(String word) {
    String text = Normalization.apply(normalization, word);
    if (lowercase) {
      // Unicode would make the Turkish dotted capital an i with a second, combining dot.
      text = UCharacter.toLowerCase(Locale.ROOT, text.replace('İ', 'I'));
      // Lower-casing can leave a letter and a mark that have a composed form only in lower case.
      text = Normalization.apply(normalization, text);
    }
    return type == Tokenizer.Type.Words ? text.replace('’', '\'') : text;
  }

  /** NFKC turns other spaces into plain ones, and writes some ligatures out as phrases. */
  private List<byte[]> split(String text) {
    if (!type.splitsAtSpaces() || text.indexOf(' ') < 0) {
      return List.of(encode(text));
    }
    return Arrays.stream(text.split(" "))
        .filter(word -> !word.isEmpty())
        .map(Folding::encode)
        .toList();
  }

  private static byte[] encode(String word) {
    byte[] bytes = word.getBytes(UTF_8);
    if (bytes.length > Limits.WORD_BYTES) {
      throw TooLong.word("that was normalized or lower-cased");
    }
    return bytes;
  }
}
