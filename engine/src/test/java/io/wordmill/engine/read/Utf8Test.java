package io.wordmill.engine.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;

class Utf8Test {
  @Test
  void acceptsExactlyWhatJavaDecodesAtAnyPlaceInABlock() {
    byte[] edges = HexFormat.of().parseHex("007f808f909fa0bfc0c1c2dfe0e1ecedeeeff0f1f3f4f5ff");
    int combinations = edges.length * edges.length * edges.length * edges.length;
    for (int number = 0; number < combinations; number++) {
      byte[] text = new byte[(number % 13 == 0 ? 8185 : 0) + number % 11 + 4 + number % 3 * 100];
      for (int i = 0, rest = number; i < 4; i++, rest /= edges.length) {
        text[(number % 13 == 0 ? 8185 : 0) + number % 11 + i] = edges[rest % edges.length];
      }
      byte[] padded = Arrays.copyOf(text, text.length + 64);
      Arrays.fill(padded, text.length, padded.length, (byte) 0x90);
      boolean isValid = Arrays.equals(new String(text, UTF_8).getBytes(UTF_8), text);
      assertThat(Utf8.isValid(padded, 0, text.length) == isValid).isTrue();
    }
  }
}
