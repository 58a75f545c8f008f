package io.wordmill.formats.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HexFormat;
import org.apache.parquet.format.CompressionCodec;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The codecs that the reference implementation cannot write without native libraries. */
class PageCodecsTest {
  @ParameterizedTest
  @CsvSource({
    "BROTLI, 0b028068656c6c6f03",
    "LZ4, 5068656c6c6f",
    "LZ4, 0000000200000003206865 0000000300000004306c6c6f"
  })
  void aPageMustHaveTheSizeThatItDeclares(CompressionCodec codec, String hex) {
    byte[] stored = HexFormat.of().parseHex(hex.replace(" ", ""));
    byte[] page = new byte[6];

    PageCodecs.decompress(codec, stored, 0, stored.length, page, 0, 5);

    assertThat(new String(page, 0, 5, UTF_8)).isEqualTo("hello");
    for (int length : new int[] {4, 6}) {
      assertThatThrownBy(
              () -> PageCodecs.decompress(codec, stored, 0, stored.length, page, 0, length))
          .hasMessageContaining("damaged");
    }
  }
}
