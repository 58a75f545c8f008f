package io.wordmill.engine.text;

import static io.wordmill.engine.text.Counting.count;
import static io.wordmill.engine.text.Counting.plain;
import static io.wordmill.engine.text.Counting.tally;
import static io.wordmill.engine.text.Counting.tokenizer;
import static io.wordmill.engine.text.Counting.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One word that is typed or saved in several ways is one word. */
class HumanTextTest {
  private static final String WORDS = "'type':'Words','lowercase':true";

  private final Random random = new Random(9);

  @TempDir Path directory;

  static Stream<Arguments> spellings() {
    return Stream.of(
        arguments(WORDS, "demain\u202f! «\u202fdemain\u202f»", "demain demain"),
        arguments(WORDS, "don't Don’t ‘so’", "don't don't so"),
        arguments(
            WORDS,
            "Regie\u00adrung \u200eRegierung\u200f Re\u2060gie\ufeffrung",
            "regierung regierung regierung"),
        arguments(WORDS, "می\u200cروم روم\u200c क्\u200dष", "می\u200cروم روم क्\u200dष"),
        arguments(WORDS, "sorry\u200d🛑 sorry\ufe0f", "sorry sorry"),
        arguments(WORDS, "\u0958\u00adलम क\u093cलम", "क\u093cलम क\u093cलम"),
        arguments(
            WORDS, "\033[1;31mERROR\033(B\033[m er\033[01;31m\033[Kror\033[m\033[K", "error error"),
        arguments(WORDS, "\033]8;;file:///a\033\\name\033]8;;\007 up\033[2Adown", "name up down"),
        arguments(WORDS, "\033]0;me@box\007a\033]133;A\033\\b\0337c\033Md\033(0e", "a b c d e"),
        arguments("'lowercase':true", "İçin için", "için için"),
        arguments("'normalize':'NFKC'", "a\u00a0b \u3000 a", "a b a"),
        arguments("'type':'Words','normalize':'NFKC'", "\ufdfb", "جل جلاله"),
        arguments("", "don’t Re\u00adgie e\u0301 a\u202fb", "don’t Re\u00adgie e\u0301 a\u202fb"));
  }

  @ParameterizedTest
  @MethodSource("spellings")
  void spellingsGiveTheseWords(String options, String text, String words) throws IOException {
    assertThat(countText(options, text)).isEqualTo(tally(Stream.of(words.split(" "))));
  }

  @Test
  void aSpaceFromNfkcSplitsNgramsButNotFields() throws IOException {
    assertThat(countText("'normalize':'NFKC','ngrams':2", "a\u00a0b \u3000 c"))
        .isEqualTo(Map.of("a b", 1L, "b c", 1L));
    assertThat(countText("'normalize':'NFKC','type':'Delimited','delimiter':','", "a\u00a0b"))
        .isEqualTo(Map.of("a b", 1L));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void decomposingAndInvisibleCharactersChangeNoCount(int ngrams) throws IOException {
    List<String> noise = List.of("\u00ad", "\u200e", "\u2060", "\ufe0f", "\033[0m", "\033[38;5;1m");
    String options = WORDS + ",'ngrams':" + ngrams;
    for (int round = 0; round < 30; round++) {
      String clean =
          Counting.randomText(
              random, 500, "a", "É", "7", "'", ".", " ", " ", "\n", "한국", "です", "ゲーム", "中国", "ภาษา",
              "й");
      StringBuilder saved = new StringBuilder();
      for (char each : Normalizer.normalize(clean, Normalizer.Form.NFD).toCharArray()) {
        saved
            .append(each)
            .append(random.nextInt(5) == 0 ? noise.get(random.nextInt(noise.size())) : "");
      }

      assertThat(countText(options, saved.toString())).isEqualTo(countText(options, clean));
    }
  }

  static Stream<Arguments> stopLists() {
    return Stream.of(
        arguments(WORDS, "don't\nit’s", "Don’t go it's", "go"),
        arguments(
            WORDS,
            " | articles\n |\nder   | the\nund|and\nich du | I, you",
            "der Hund und the du",
            "hund the"),
        arguments(WORDS, "cafe\u0301\u200e\nof course\nthe", "the café of", "of"),
        arguments(WORDS, "，\n。\n！\n的\n中国北京", "北京的历史", "北京 历史"),
        arguments("'lowercase':true", "|\na|b\nthe | an article", "| a|b a the an", "a an"));
  }

  @ParameterizedTest
  @MethodSource("stopLists")
  void stopListsLeaveTheseWords(String options, String list, String text, String words)
      throws IOException {
    assertThat(countText(options + stopWords(list), text))
        .isEqualTo(tally(Stream.of(words.split(" "))));
  }

  static Stream<Arguments> unusableStopLists() {
    return Stream.of(
        arguments(WORDS, "the,and,of"),
        arguments(WORDS, "[\n\"the\",\n\"and\",\n\"of\"\n]"),
        arguments("'lowercase':true", "word\nthe\t120\nand\t80"),
        arguments("'type':'Delimited','delimiter':','", "the,and,of"),
        arguments("'type':'Regex','pattern':'[a-z]+'", "the and of"));
  }

  @ParameterizedTest
  @MethodSource("unusableStopLists")
  void aStopListInAnotherLayoutIsRefused(String options, String list) {
    assertThatThrownBy(() -> countText(options + stopWords(list), "the cat"))
        .hasMessageContainingAll("stop.txt", "cannot be one word");
  }

  private String stopWords(String list) throws IOException {
    return ",'stopWords':'" + Files.writeString(directory.resolve("stop.txt"), list) + "'";
  }

  private Map<String, Long> countText(String options, String text) throws IOException {
    return count(
            plain(), tokenizer("{" + options + "}"), write(directory.resolve("a"), text), random)
        .counts();
  }
}
