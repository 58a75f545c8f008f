package io.wordmill.engine.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.wordmill.spec.CountSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StopListTest {
  @TempDir Path directory;

  @Test
  void everyListThatShipsHasWordsAndNoComments() throws IOException {
    assertThat(BuiltinStopLists.FILES).hasSize(37);
    for (String code : BuiltinStopLists.FILES.keySet()) {
      assertThat(read("builtin:" + code))
          .as(code)
          .hasSizeGreaterThan(40)
          .doesNotContain("", "|", "#", "license", "License");
    }
    assertThat(read("builtin:en,de")).contains("the", "don't", "und").doesNotContain("whale");
    assertThat(getClass().getResource("/stop-lists/META-INF/NOTICE.txt")).isNotNull();
  }

  @Test
  void anUnknownLanguageIsRefusedWithTheChoices() {
    assertThatThrownBy(() -> read("builtin:en,zh")).hasMessageContainingAll("'zh'", "en, es");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a,able,about,the", "[\"a\",\"the\"]", "\"a\"\n\"the\"", "'a',\n'the',"})
  void aListInAnotherLayoutIsRefused(String list) throws IOException {
    String path = Files.writeString(directory.resolve("list"), list).toString();

    assertThatThrownBy(() -> read(path)).hasMessageContaining("one word on each line");
  }

  @Test
  void aHashAfterASpaceStartsAComment() throws IOException {
    Path list =
        Files.writeString(directory.resolve("list"), "# my own list\nthe  # article\n#tag\n");

    assertThat(read(list.toString())).containsExactly("the", "#tag");
  }

  private static List<String> read(String path) throws IOException {
    return StopList.read(path, CountSpec.DEFAULT, Counting.STORAGE);
  }
}
