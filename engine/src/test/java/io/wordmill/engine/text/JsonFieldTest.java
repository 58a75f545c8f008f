package io.wordmill.engine.text;

import static io.wordmill.engine.text.Counting.count;
import static io.wordmill.engine.text.Counting.plain;
import static io.wordmill.engine.text.Counting.randomText;
import static io.wordmill.engine.text.Counting.tokenizer;
import static io.wordmill.engine.text.Counting.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.wordmill.engine.records.InputFormat;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.text.Counting.Result;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Input;
import io.wordmill.spec.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonFieldTest {
  private final Random random = new Random(5);
  @TempDir Path directory;

  @Test
  void theFieldCountsAsTheSameTextInAFileWould() throws IOException {
    for (String options :
        List.of("{}", "{'ngrams':2}", "{'type':'Words'}", "{'type':'Delimited','delimiter':' '}")) {
      ByteArrayOutputStream records = new ByteArrayOutputStream();
      StringBuilder lines = new StringBuilder();
      for (int record = 0; record < 300; record++) {
        String text =
            randomText(
                    random, record == 7 ? 200_000 : 30, "a", "中", "😀", "\"", "\\", " ", "\n", "\t")
                + ".";
        records.write(
            Json.write(Map.of("id", List.of(Map.of("text", "no")), "text", text)).getBytes(UTF_8));
        records.write('\n');
        lines.append(text).append('\n');
      }
      FileEntry json = write(directory.resolve("a.jsonl"), records.toByteArray());
      FileEntry text = write(directory.resolve("a.txt"), lines.toString());
      assertThat(count(field("text"), tokenizer(options), json, random).counts())
          .isEqualTo(count(plain(), tokenizer(options), text).counts());
    }
  }

  @Test
  void aDottedPathFindsNestedAndDottedNamesAndCountsRecordsWithoutIt() throws IOException {
    Result result =
        countRecords(
            field("log.level"),
            """
        {"log":{"level":"warn"}}
        {"log.level":"warn","x":NaN}

        {"log":{"level":["info",404,true]}}
        {"log":{"level":"first","level":"last"}}
        {"log":{"level":""}}
        {"log":{"level":null}}
        {"log":{"level":{"a":"b"}}}
        {"log":"level","logs":{"level":"no"}}
        [1]
        """);
    assertThat(result.counts())
        .isEqualTo(Map.of("warn", 2L, "info", 1L, "404", 1L, "true", 1L, "last", 1L));
    assertThat(result.counters().get(Counter.JSON_RECORDS)).isEqualTo(9);
    assertThat(result.counters().get(Counter.RECORDS_WITHOUT_FIELD)).isEqualTo(4);
  }

  @Test
  void aPathLeadsThroughArrays() throws IOException {
    Result result =
        countRecords(
            field("messages.content"),
            """
            {"messages":[{"content":"hi there"},{"role":"x"},[{"content":-1.50}],7,{"content":"hi"}]}
            {"messages":{"content":"hi"}}
            [{"messages":[{"content":"one"}]}, {}, {"messages" : {"content" : false }}]
            {"messages":[]}
            """);
    assertThat(result.counts())
        .isEqualTo(Map.of("hi", 3L, "there", 1L, "-1.50", 1L, "one", 1L, "false", 1L));
    assertThat(result.counters().get(Counter.JSON_RECORDS)).isEqualTo(6);
    assertThat(result.counters().get(Counter.RECORDS_WITHOUT_FIELD)).isEqualTo(2);
    assertThat(result.counters().get(Counter.SKIPPED_VALUES)).isZero();
  }

  @Test
  void valuesThatAreLeftOutAreCounted() throws IOException {
    Result result =
        countRecords(
            field("text"),
            """
            {"text":["a",{"b":"c"},[{"d":{}}],null,NaN]}
            {"text":{"e":"f"}}
            {"text":"hidden","text":"a"}
            """);
    assertThat(result.counts()).isEqualTo(Map.of("a", 2L, "NaN", 1L));
    assertThat(result.counters().get(Counter.SKIPPED_VALUES)).isEqualTo(4);
  }

  @Test
  void aFieldOfNothingButObjectsFailsWithThePathToUse() throws IOException {
    Result result = countRecords(field("messages"), "{\"messages\":[{\"content\":\"a\"}]}");
    assertThatThrownBy(() -> InputFormat.of(field("messages")).check(result.counters()))
        .hasMessageContainingAll("holds objects", "messages.NAME");
  }

  @Test
  void escapesAreReadAsJacksonReadsThem() throws IOException {
    String[] parts =
        "a 中 \\u0041 \\u00e9 \\u07FF \\u0800 \\uffff \\ud83d\\uDE00 \\\\ \\\" \\/ \\b \\f \\n \\r \\t u0041"
            .split(" ");
    StringBuilder records = new StringBuilder();
    StringBuilder text = new StringBuilder();
    for (int record = 0; record < 500; record++) {
      String literal = '"' + randomText(random, 12, parts) + '"';
      records.append("{\"t\":").append(literal).append("}\n");
      text.append(Json.read(literal, String.class)).append('\n');
    }
    assertThat(countRecords(field("t"), records.toString()).counts())
        .isEqualTo(Counting.tally(Counting.whitespaceWords(text.toString())));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"text\":",
        "{\"text\":[\"secret\"",
        "{\"text\":\"secret\"} {}",
        "secret",
        "{\"text\":\"secret\\x\"}",
        "{\"text\":\"secret\\u12\"}",
        "{\"text\":\"secret",
        "[{\"text\":\"secret\"}",
        "{\"text\":\"a\",\"b\":secret}"
      })
  void aBrokenRecordFailsWithItsPlaceAndWithoutItsText(String record) {
    assertThatThrownBy(() -> countRecords(field("text"), "{}\n" + record + "\n{}"))
        .hasMessageContaining("a.jsonl at offset 3 is not valid JSON")
        .hasMessageNotContaining("secret");
  }

  @Test
  void halfASurrogatePairIsMalformed() throws IOException {
    String record = "{\"text\":\"a\\ud83d\"}";
    assertThatThrownBy(() -> countRecords(field("text"), record))
        .hasMessageContaining("onMalformed");
    CountSpec replacing =
        CountSpec.DEFAULT
            .with(Input.ON_MALFORMED, Input.OnMalformed.Replace)
            .with(Input.JSON_FIELD, "text");
    assertThat(countRecords(replacing, record).counts()).isEqualTo(Map.of("a\ufffd", 1L));
    assertThat(countRecords(replacing, record).counters().get(Counter.REPLACED_BYTES)).isEqualTo(6);
  }

  private Result countRecords(CountSpec input, String records) throws IOException {
    return count(input, CountSpec.DEFAULT, write(directory.resolve("a.jsonl"), records), random);
  }

  private static CountSpec field(String path) {
    return CountSpec.DEFAULT.with(Input.JSON_FIELD, path);
  }
}
