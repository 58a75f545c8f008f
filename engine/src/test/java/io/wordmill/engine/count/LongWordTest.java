package io.wordmill.engine.count;

import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.engine.base.Bytes;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class LongWordTest {
  @Test
  void equalityAndTheHashDependOnEveryByteOfAWordAndOnNoOther() {
    byte[] text = new byte[140 + Bytes.PADDING];
    new Random(18).nextBytes(text);
    for (int length = 16; length < 140; length++) {
      // What follows is the same as in the text, until the text changes.
      byte[] word = Arrays.copyOfRange(text, 1, 1 + length + Bytes.PADDING);
      long hash = WordHash.wide(word, 0, length);
      for (int changed = 0; changed < text.length; changed++) {
        boolean isOutside = changed == 0 || changed > length;
        text[changed] ^= 1;
        assertThat(LongWord.equal(word, 0, text, 1, length)).isEqualTo(isOutside);
        assertThat(WordHash.wide(text, 1, 1 + length) == hash).isEqualTo(isOutside);
        text[changed] ^= 1;
      }
    }
  }
}
