package io.wordmill.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SizesTest {
  @ParameterizedTest
  @CsvSource({
    "1024, 1024",
    "1k, 1000",
    "1Ki, 1024",
    "64Mi, 67108864",
    "1.5G, 1500000000",
    "2Ti, 2199023255552"
  })
  void sizesAreReadAsInKubernetes(String text, long bytes) {
    assertThat(Sizes.parse(text)).isEqualTo(bytes);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "-1", "64m", "64MB", "1e3", "99999Pi"})
  void anythingElseIsRefusedWithAnExample(String text) {
    assertThatThrownBy(() -> Sizes.parse(text))
        .isInstanceOf(JobException.class)
        .hasMessageContaining("64Mi");
  }
}
