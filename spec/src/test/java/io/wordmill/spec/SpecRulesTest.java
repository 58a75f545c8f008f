package io.wordmill.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpecRulesTest {
  private static final Input INPUT = Input.of(List.of("in"));

  @Test
  void fieldsThatAreLeftOutTakeTheirDefaults() throws IOException {
    assertThat(Json.read("{\"paths\": [\"in\"], \"fromALaterRelease\": 1}", Input.class))
        .isEqualTo(INPUT);
    assertThat(Json.read("{}", Tokenizer.class)).isEqualTo(Tokenizer.WHITESPACE);
    assertThat(Json.read("{}", Output.class)).isEqualTo(Output.STREAM);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      {"type": "Delimited"}                                                   | needs tokenizer.delimiter
      {"delimiter": ","}                                                      | needs the Delimited tokenizer
      {"skipFields": 1}                                                       | need the Delimited tokenizer
      {"type": "Delimited", "delimiter": ",", "fields": 2, "skipFields": 2}   | must be less than fields
      {"type": "Regex", "pattern": ""}                                        | needs tokenizer.pattern
      {"type": "Mapper", "mapperJar": "a.jar"}                                | needs tokenizer.mapperClass
      {"type": "Mapper", "mapperJar": "a", "mapperClass": "A", "ngrams": 2}   | does not apply
      {"ngrams": 6}                                                           | past the limit of 5
      """)
  void anOptionThatIsMissingOrWouldDoNothingIsRefused(String json, String message)
      throws IOException {
    CountSpec spec =
        new CountSpec(INPUT, Json.read(json, Tokenizer.class), Output.STREAM, null, null, Map.of());

    assertThatThrownBy(() -> SpecRules.check(spec))
        .isInstanceOf(JobException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource({"0, 1, splitSize", "1, 0, at least 1", "1, 10001, past the limit of 10000"})
  void numbersOutOfRangeAreRefusedByName(long splitSize, int partitions, String message) {
    CountSpec spec =
        new CountSpec(INPUT, Tokenizer.WHITESPACE, Output.STREAM, splitSize, partitions, Map.of());

    assertThatThrownBy(() -> SpecRules.check(spec)).hasMessageContaining(message);
  }

  @Test
  void standardInputIsReadForOnePurpose() throws IOException {
    Tokenizer tokenizer = Json.read("{\"stopWords\": \"-\"}", Tokenizer.class);
    CountSpec spec =
        new CountSpec(Input.of(List.of("-")), tokenizer, Output.STREAM, null, null, Map.of());

    assertThatThrownBy(() -> SpecRules.check(spec)).hasMessageContaining("cannot be both");
  }

  @Test
  void aMapperTakesNoJsonField() throws IOException {
    Input json = Json.read("{\"paths\": [\"in\"], \"jsonField\": \"text\"}", Input.class);
    Tokenizer mapper =
        Json.read(
            "{\"type\": \"Mapper\", \"mapperJar\": \"a\", \"mapperClass\": \"A\"}",
            Tokenizer.class);
    CountSpec spec = new CountSpec(json, mapper, Output.STREAM, null, null, Map.of());

    assertThatThrownBy(() -> SpecRules.check(spec)).hasMessageContaining("given whole lines");
  }
}
