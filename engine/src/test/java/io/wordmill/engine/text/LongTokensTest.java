package io.wordmill.engine.text;

import static io.wordmill.engine.text.Counting.count;
import static io.wordmill.engine.text.Counting.plain;
import static io.wordmill.engine.text.Counting.tally;
import static io.wordmill.engine.text.Counting.tokenizer;
import static io.wordmill.engine.text.Counting.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.ibm.icu.text.BreakIterator;
import com.ibm.icu.util.ULocale;
import io.wordmill.engine.base.Bytes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LongTokensTest {
  @TempDir Path directory;

  @Test
  void aLongRunHasTheWordsThatIcuFindsInAllOfIt() throws IOException {
    String[] parts = "a é 1 2 中文 カナ . ' _ , ; ， ； 。 、 ！ ？ （ ） 「 」 ! ? ( ) { } < > / | =".split(" ");
    Random random = new Random(4);
    StringBuilder run = new StringBuilder();
    random.ints(400_000, 0, parts.length).forEach(part -> run.append(parts[part]));
    Map<String, Long> found =
        count(plain(), tokenizer("{'type':'Words'}"), write(directory.resolve("a"), run.toString()))
            .counts();
    assertThat(found).isEqualTo(tally(wordsOf(run.toString()).stream()));

    // One run has few cuts, so also try many short texts around a cut.
    for (int round = 0; round < 3_000; round++) {
      String text = "-" + Counting.randomText(random, 6, parts);
      byte[] bytes = ("-".repeat(LongTokens.CUT_AFTER_BYTES) + text).getBytes(UTF_8);
      int cut = LongTokens.end(Arrays.copyOf(bytes, bytes.length + Bytes.PADDING), 0, bytes.length);
      List<String> words =
          wordsOf(
              new String(
                  bytes, LongTokens.CUT_AFTER_BYTES, cut - LongTokens.CUT_AFTER_BYTES, UTF_8));
      words.addAll(wordsOf(new String(bytes, cut, bytes.length - cut, UTF_8)));
      assertThat(words).as(text).isEqualTo(wordsOf(text));
    }
  }

  @Test
  void aColourCodeIsNeverCut() throws IOException {
    // Cut at its comma, this number would be two.
    String run = "é-" + "1\033[0m,2-".repeat(20_000);
    assertThat(
            count(plain(), tokenizer("{'type':'Words'}"), write(directory.resolve("a"), run))
                .counts())
        .isEqualTo(Map.of("é", 1L, "1,2", 20_000L));
  }

  private static List<String> wordsOf(String text) {
    BreakIterator boundaries = BreakIterator.getWordInstance(ULocale.ROOT);
    boundaries.setText(text);
    List<String> words = new ArrayList<>();
    for (int start = 0, end = boundaries.next();
        end != BreakIterator.DONE;
        start = end, end = boundaries.next()) {
      if (boundaries.getRuleStatus() >= BreakIterator.WORD_NONE_LIMIT) {
        words.add(text.substring(start, end));
      }
    }
    return words;
  }
}
