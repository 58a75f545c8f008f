package io.wordmill.engine.records;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.engine.base.Bytes;
import io.wordmill.engine.read.LineFinder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.StringTokenizer;
import org.junit.jupiter.api.Test;

class ColumnsTest {
  /** The accented letters end in the bytes of LF, CR, tab and space with the high bit set. */
  private static final List<String> PIECES =
      List.of("a", " ", "bcd ", "\t", "\f", "\u000b", "\0", "Ê", "Í", "É", "à", "x".repeat(29));

  private static final List<String> LINE_ENDS = List.of("\n", "\r", "\r\n");

  @Test
  void findsTheLinesAndColumnsThatTheJdkFinds() {
    Random random = new Random(1);
    Columns columns = new Columns(null);
    for (int round = 0; round < 1000; round++) {
      String text = randomLines(random);
      int number = 1 + random.nextInt(random.nextInt(10) == 0 ? 40 : 4);
      String before = "z \n".repeat(random.nextInt(30));
      String after = PIECES.get(random.nextInt(2)).repeat(Bytes.PADDING);
      byte[] bytes = (before + text + after).getBytes(UTF_8);

      List<String> expected =
          text.lines()
              .map(line -> Collections.list(new StringTokenizer(line)))
              .filter(tokens -> tokens.size() >= number)
              .map(tokens -> (String) tokens.get(number - 1))
              .toList();
      assertThat(columnOf(columns, bytes, before.length(), number))
          .as("round %d", round)
          .isEqualTo(expected);
    }
  }

  private static String randomLines(Random random) {
    StringBuilder text = new StringBuilder();
    int kinds = 2 + random.nextInt(PIECES.size() - 1);
    int leastPieces = random.nextInt(40);
    for (int lines = random.nextInt(1 << random.nextInt(9)); lines > 0; lines--) {
      for (int pieces = leastPieces + random.nextInt(60); pieces > 0; pieces--) {
        text.append(PIECES.get(random.nextInt(kinds)));
      }
      if (lines > 1 || random.nextBoolean()) {
        text.append(LINE_ENDS.get(random.nextInt(LINE_ENDS.size())));
      }
    }
    return text.toString();
  }

  private static List<String> columnOf(Columns columns, byte[] text, int start, int number) {
    int end = text.length - Bytes.PADDING;
    columns.index(text, end);
    LineFinder lines = new LineFinder();
    int[] bounds = lines.bounds();
    List<String> values = new ArrayList<>();
    for (lines.start(start, end); lines.hasMore(); ) {
      int found = columns.narrow(bounds, columns.findLines(lines, text), number);
      for (int i = 0; i < 2 * found; i += 2) {
        values.add(new String(text, bounds[i], bounds[i + 1] - bounds[i], UTF_8));
      }
    }
    return values;
  }
}
