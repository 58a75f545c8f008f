package io.wordmill.engine.text;

import static io.wordmill.engine.text.Counting.count;
import static io.wordmill.engine.text.Counting.plain;
import static io.wordmill.engine.text.Counting.randomText;
import static io.wordmill.engine.text.Counting.tally;
import static io.wordmill.engine.text.Counting.tokenizer;
import static io.wordmill.engine.text.Counting.whitespaceWords;
import static io.wordmill.engine.text.Counting.write;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.text.BreakIterator;
import com.ibm.icu.util.ULocale;
import io.wordmill.engine.text.Counting.Result;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Input;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TokenizersTest {
  private final Random random = new Random(4);
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(strings = {" ", ".", "aa", "中", ", "})
  void delimitedIsJavasSplit(String delimiter) throws IOException {
    for (int round = 0; round < 60; round++) {
      String text =
          randomText(
              random,
              round == 0 ? 200_000 : 200,
              "a",
              "b",
              "串",
              "x".repeat(70),
              delimiter,
              delimiter,
              "\n",
              "\r\n");
      Integer fields = round % 2 == 0 ? null : 1 + random.nextInt(3);
      int skip = random.nextInt(fields == null ? 3 : fields);
      CountSpec tokenizer =
          tokenizer(
              "{'type':'Delimited','delimiter':'%s','fields':%s,'skipFields':%d}"
                  .formatted(delimiter, fields, skip));
      List<String[]> kept =
          text.lines()
              .map(line -> line.split(Pattern.quote(delimiter), 0))
              .filter(line -> fields == null || line.length == fields)
              .toList();
      Result result = count(plain(), tokenizer, write(directory.resolve("a"), text), random);
      assertThat(result.counts())
          .isEqualTo(tally(kept.stream().flatMap(line -> Stream.of(line).skip(skip))));
      assertThat(result.counters().get(Counter.SKIPPED_LINES))
          .isEqualTo(text.lines().count() - kept.size());
    }
  }

  @Test
  void wordsInAsciiAreThoseOfIcu() throws IOException {
    String[] parts =
        Stream.concat(
                IntStream.range(0, 128).filter(c -> c != '\033').mapToObj(Character::toString),
                "aZ7_.':,;".repeat(30).chars().mapToObj(Character::toString))
            .toArray(String[]::new);
    for (int round = 0; round < 30; round++) {
      assertWordsAsIcu("text " + randomText(random, round == 0 ? 400_000 : 3_000, parts));
    }
  }

  @Test
  void wordsInAnyScriptAreThoseOfIcu() throws IOException {
    for (int round = 0; round < 30; round++) {
      assertWordsAsIcu(
          randomText(
              random, 2_000, "a", "7", "'", ".", "_", " ", " ", "\n", "é", "’", "да", "中国", "北京",
              "。", "ภาษาไทย", "コーヒー", "です", "한국", "😀", "𠮷", "\u00a0", "e\u0301", "—"));
    }
  }

  @Test
  void chineseAndThaiAreSplitByDictionary() throws IOException {
    assertThat(countText("{'type':'Words'}", "中国，北京。中国北京 ภาษาไทย"))
        .isEqualTo(Map.of("中国", 2L, "北京", 2L, "ภาษา", 1L, "ไทย", 1L));
  }

  @Test
  void aPatternIsMatchedWithinEachLine() throws IOException {
    assertThat(
            countText("{'type':'Regex','pattern':'^E(\\\\d+)\\\\s*'}", "E12 E9\r\nE12\nok E7\nE3"))
        .isEqualTo(Map.of("12", 2L, "3", 1L));
  }

  @Test
  void lowerCaseIsNeverTurkishAndKeepsTheNormalForm() throws IOException {
    assertThat(
            countText("{'lowercase':true,'normalize':'NFKC'}", "TITLE title ℌ ΟΔΟΣ J\u030c ǰ @[`{"))
        .isEqualTo(Map.of("title", 2L, "h", 1L, "οδος", 1L, "ǰ", 2L, "@[`{", 1L));
  }

  @Test
  void lowerCaseIsIcusWhereAsciiAndOtherLettersMix() throws IOException {
    CountSpec tokenizer = tokenizer("{'lowercase':true}");
    for (int round = 0; round < 40; round++) {
      String text =
          randomText(random, 500, "A", "z", "Z", "@", "[", "É", "İ", "Σ ", "ÿ", " ", "\r\n");

      assertThat(count(plain(), tokenizer, write(directory.resolve("a"), text), random).counts())
          .isEqualTo(
              tally(
                  whitespaceWords(text.replace('İ', 'i'))
                      .map(word -> UCharacter.toLowerCase(Locale.ROOT, word))));
    }
  }

  @Test
  void stopWordsAreFoldedAndMayBeSavedInAnyUsualWay() throws IOException {
    for (Charset charset : List.of(UTF_8, UTF_16LE)) {
      Path stop =
          Files.writeString(directory.resolve("stop"), "\ufeffTHE\r\n\r\n Été \r\n", charset);
      assertThat(countText("{'lowercase':true,'stopWords':'" + stop + "'}", "The cat the ÉTÉ"))
          .isEqualTo(Map.of("cat", 1L));
    }
  }

  @Test
  void stopWordsThatAreNotOneToALineAreRefused() throws IOException {
    Path stop = Files.writeString(directory.resolve("stop"), "a, an, the\nof\t12\n");

    assertThatThrownBy(() -> countText("{'stopWords':'" + stop + "'}", "the cat"))
        .hasMessageContaining("put one word on each");
  }

  @Test
  void aMissingFileOfStopWordsIsNamed() {
    assertThatThrownBy(() -> countText("{'stopWords':'nowhere.txt'}", "a"))
        .hasMessageContainingAll("stopWords", "nowhere.txt");
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 5})
  void ngramsAreFoldedAndSpanNeitherLinesNorStopWords(int size) throws IOException {
    Path stop = Files.writeString(directory.resolve("stop"), "b\né");
    CountSpec tokenizer =
        tokenizer(
            "{'lowercase':true,'normalize':'NFC','stopWords':'%s','ngrams':%d}"
                .formatted(stop, size));
    for (int round = 0; round < 40; round++) {
      String text =
          switch (round) {
            case 0 -> randomText(random, 100_000, "a ", "B ", "Cc ", "\t");
            case 1 -> randomText(random, 40, "a ", "b ", "X".repeat(50_000), " ");
            default ->
                randomText(random, 200, "a ", "A", "B ", "E\u0301 ", "Z", " ", "  ", " c ", "\r\n");
          };
      List<String> expected = new ArrayList<>();
      for (String line : text.lines().toList()) {
        List<String> words =
            whitespaceWords(
                    Normalizer.normalize(line.toLowerCase(Locale.ROOT), Normalizer.Form.NFC))
                .toList();
        for (int i = 0; i + size <= words.size(); i++) {
          if (Collections.disjoint(words.subList(i, i + size), Set.of("b", "é"))) {
            expected.add(String.join(" ", words.subList(i, i + size)));
          }
        }
      }
      assertThat(count(plain(), tokenizer, write(directory.resolve("a"), text), random).counts())
          .isEqualTo(tally(expected.stream()));
    }
  }

  @Test
  void ngramsTakeEmptyFieldsAndEndWithTheirRecord() throws IOException {
    assertThat(countText("{'type':'Delimited','delimiter':',','ngrams':2}", "a,,b\n\n,c\r\nd"))
        .isEqualTo(Map.of("a ", 1L, " b", 1L, " c", 1L));
    CountSpec records = CountSpec.DEFAULT.with(Input.RECORD_DELIMITER, "|");
    assertThat(
            count(records, tokenizer("{'ngrams':2}"), write(directory.resolve("a"), "a\nb||c d|e"))
                .counts())
        .isEqualTo(Map.of("a b", 1L, "c d", 1L));
  }

  @Test
  void normalizingRefusesAnEndlessRunOfMarks() {
    assertThatThrownBy(() -> countText("{'normalize':'NFC'}", "a" + "\u0301\u0316".repeat(500_000)))
        .hasMessageContaining("combining marks");
  }

  private Map<String, Long> countText(String options, String text) throws IOException {
    return count(plain(), tokenizer(options), write(directory.resolve("a"), text), random).counts();
  }

  private void assertWordsAsIcu(String saved) throws IOException {
    Map<String, Long> counts = countText("{'type':'Words'}", saved);
    BreakIterator icu = BreakIterator.getWordInstance(ULocale.ROOT);
    String text = Normalizer.normalize(saved, Normalizer.Form.NFC);
    icu.setText(text);
    List<String> words = new ArrayList<>();
    for (int start = 0, end = icu.next();
        end != BreakIterator.DONE;
        start = end, end = icu.next()) {
      if (icu.getRuleStatus() != BreakIterator.WORD_NONE) {
        words.add(text.substring(start, end).replace('’', '\''));
      }
    }
    Map<String, Long> expected = tally(words.stream());
    assertThat(
            counts.entrySet().stream()
                .filter(each -> !each.getValue().equals(expected.get(each.getKey())))
                .limit(10))
        .isEmpty();
    assertThat(counts.size()).isEqualTo(expected.size());
  }
}
