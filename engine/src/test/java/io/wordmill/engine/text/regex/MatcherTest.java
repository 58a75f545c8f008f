package io.wordmill.engine.text.regex;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.re2j.Pattern;
import io.wordmill.spec.JobException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MatcherTest {
  private static final String[] ATOMS = {
    "a", "b", "中", ".", "[ab]", "[^a]", "\\w", "\\s", "\\pL", "\\b", "\\B", "^", "$", "(?i:A)",
    "(?m:^)", "(?m:$)", ""
  };
  private static final String[] REPEATS = {"*", "+", "?", "*?", "+?", "??", "{2}", "{1,3}"};

  private final Random random = new Random(6);

  @Test
  void randomPatternsMatchAsInRe2j() {
    for (int round = 0; round < 1_500; round++) {
      String pattern = randomPattern(4);
      assertAsRe2j(
          pattern, Stream.generate(() -> randomLine(random.nextInt(12))).limit(10).toList());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\\b\\w+\\b",
        "a([^\\n]*)😀",
        "(?s)a.*b",
        "[^😀]+$",
        "(?s).{14}a",
        "(?s)^(?:.{3})*"
      })
  void longLinesMatchAsInRe2j(String pattern) {
    assertAsRe2j(pattern, List.of(randomLine(30_000), randomLine(5)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\\PL+", "\\p{^Han}+", "\\P{^Ll}+", "[^\\pL\\s]+", "[]\\p{Lu}-]+", "[^]\\PL]+",
            "(?i)\\p{Lu}+",
        "(?i)\\pL+", "[[:digit:]\\p{Han}]+", "\\Q\\pL\\E\\pN", "\\\\pL", "\\[\\pL]", "[\\pN-a]+$",
            "\\p{Any}{3}"
      })
  void unicodeClassesKeepTheirSyntax(String pattern) {
    assertAsRe2j(pattern, List.of("ab Ab-]中文 \\pL7 [é] Да! 7-a"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"\\pL+", "[\\pL\\pM]+", "[^\\PL]+", "(?i)\\p{Lu}+", "[\\p{Adlam}\\p{Georgian}]+"})
  void unicodeClassesKnowRecentScripts(String pattern) {
    assertThat(matches(new Matcher(Program.compile(pattern)), "𞤀𞤁, ᲐᲑ"))
        .containsExactly("𞤀𞤁", "ᲐᲑ");
  }

  @Test
  void ignoringCaseEndsForEveryLetter() {
    assertThat(matches(new Matcher(Program.compile("(?i)[\\x{100}-\\x{10ffff}]+|\u1c80")), "ДА 1"))
        .containsExactly("ДА");
  }

  @Test
  void aPatternMayTellApartManyCharacters() {
    String letters =
        IntStream.range(0x4e00, 0x4f00).mapToObj(Character::toString).collect(Collectors.joining());
    assertAsRe2j(letters, List.of("a" + letters + letters.substring(1) + letters));
  }

  /** A matcher that searches again for each match would read 500 billion characters here. */
  @Test
  void manyMatchesInALongLineAreFoundInOnePass() {
    Matcher matcher = new Matcher(Program.compile("a.*b|a"));
    assertThat(matches(matcher, "a".repeat(1_000_000)).size()).isEqualTo(1_000_000);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "(a;missing closing",
        "(\\pL;: (\\pL",
        "[!-\\pL];invalid",
        "\\p{Klingon};Klingon",
        "(a)\\1;backreferences",
        "(?=a);lookaround",
        "((a{1000}){1000}){1000};limit"
      })
  void aPatternThatCannotRunIsRefusedWithTheCause(String pattern, String cause) {
    assertThatThrownBy(() -> Program.compile(pattern))
        .isInstanceOf(JobException.class)
        .hasMessageContainingAll("--pattern", cause);
  }

  private static void assertAsRe2j(String pattern, List<String> lines) {
    Matcher matcher = new Matcher(Program.compile(pattern));
    Pattern theirs = Pattern.compile(pattern);
    for (String line : lines) {
      List<String> expected = new ArrayList<>();
      for (var match = theirs.matcher(line); match.find(); ) {
        String word = match.group(Math.min(match.groupCount(), 1));
        if (word != null && !word.isEmpty()) {
          expected.add(word);
        }
      }
      assertThat(matches(matcher, line)).as("%s in %.40s", pattern, line).isEqualTo(expected);
    }
  }

  private static List<String> matches(Matcher matcher, String line) {
    byte[] text = ("x" + line + "a".repeat(8)).getBytes(UTF_8);
    List<String> words = new ArrayList<>();
    matcher.findAll(
        text,
        1,
        text.length - 8,
        (start, end) -> words.add(new String(text, start, end - start, UTF_8)));
    return words;
  }

  private String randomPattern(int depth) {
    return switch (depth == 0 ? 0 : random.nextInt(6)) {
      case 0 -> pick(ATOMS);
      case 1 -> "(" + randomPattern(depth - 1) + ")";
      case 2 -> "(?:" + randomPattern(depth - 1) + "|" + randomPattern(depth - 1) + ")";
      case 3 -> "(?:" + randomPattern(depth - 1) + ")" + pick(REPEATS);
      default -> randomPattern(depth - 1) + randomPattern(depth - 1);
    };
  }

  private String randomLine(int length) {
    // RE2/J steps into the middle of a surrogate pair after an empty match, so short lines have
    // none.
    return Stream.generate(
            () -> pick("a", "a", "b", "A", " ", "\n", "中", length > 100 ? "😀" : "é"))
        .limit(length)
        .collect(Collectors.joining());
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
