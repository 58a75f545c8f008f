package io.wordmill.engine.text;

import static io.wordmill.engine.text.Counting.STORAGE;
import static io.wordmill.engine.text.Counting.count;
import static io.wordmill.engine.text.Counting.cut;
import static io.wordmill.engine.text.Counting.plain;
import static io.wordmill.engine.text.Counting.randomText;
import static io.wordmill.engine.text.Counting.tally;
import static io.wordmill.engine.text.Counting.tokenizer;
import static io.wordmill.engine.text.Counting.whitespaceWords;
import static io.wordmill.engine.text.Counting.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.wordmill.engine.plan.FileRange;
import io.wordmill.engine.read.LineReader;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Storage;
import io.wordmill.engine.text.Counting.Result;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Input;
import io.wordmill.spec.Limits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CuttingTest {
  private static final String[] PARTS = {
    "a", "b", "中", "😀", "é", " ", "\t", "\f", "\013", "\n", "\r", "\r\n", "\ufeff"
  };

  private final Random random = new Random(1);
  @TempDir Path directory;

  @Test
  void anyCutGivesEachWordAndLineOnce() throws IOException {
    for (int round = 0; round < 300; round++) {
      String text = randomText(random, round % 100 == 0 ? 600_000 : 30, PARTS);
      Result result =
          count(plain(), CountSpec.DEFAULT, write(directory.resolve("a"), text), random);
      assertThat(result.counts()).isEqualTo(tally(whitespaceWords(withoutMark(text))));
      assertThat(result.counters().get(Counter.LINES)).isEqualTo(withoutMark(text).lines().count());
    }
  }

  @Test
  void linesComeWithTheirOffsetsInTheFile() throws IOException {
    FileEntry file = write(directory.resolve("a"), "\ufeffab\r\n\n中\rlast");
    for (int size = 1; size <= file.length(); size++) {
      assertThat(lines(plain(), cut(file, size))).containsExactly("0:ab", "7:", "8:中", "12:last");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"|", "aa", "aba", "\n\n", "中a", "aab"})
  void aRecordDelimiterIsMatchedFromTheLeftWhereverTheFileIsCut(String delimiter)
      throws IOException {
    CountSpec input = CountSpec.DEFAULT.with(Input.RECORD_DELIMITER, delimiter);
    for (int round = 0; round < 100; round++) {
      String text = randomText(random, round == 0 ? 300_000 : 25, "a", "b", "\n", "中", delimiter);
      List<String> expected = new ArrayList<>(List.of(text.split(Pattern.quote(delimiter), -1)));
      if (expected.getLast().isEmpty()) {
        expected.removeLast();
      }
      List<String> found = lines(input, cut(write(directory.resolve("a"), text), random));
      assertThat(found.stream().map(line -> line.substring(line.indexOf(':') + 1)).toList())
          .isEqualTo(expected);
    }
  }

  @Test
  void aRecordDelimiterSeparatesWords() throws IOException {
    CountSpec input = CountSpec.DEFAULT.with(Input.RECORD_DELIMITER, "|");
    Result result = count(input, CountSpec.DEFAULT, write(directory.resolve("a"), "a|b\na|"));
    assertThat(result.counts()).isEqualTo(Map.of("a", 2L, "b", 1L));
    assertThat(result.counters().get(Counter.LINES)).isEqualTo(2);
  }

  @Test
  void threadsShareAPipe() throws IOException {
    byte[] text = "one two\n".repeat(200_000).getBytes(UTF_8);
    FileEntry pipe = new FileEntry("-", false, FileEntry.UNKNOWN_LENGTH, 0);
    Storage storage = new WatchedStorage(_ -> new ByteArrayInputStream(text));
    assertThat(
            count(storage, plain(), CountSpec.DEFAULT, List.of(FileRange.whole(pipe)), 3).counts())
        .isEqualTo(Map.of("one", 200_000L, "two", 200_000L));
  }

  @Test
  void aWordMayBeAsLongAsTheLimitAndNoLonger() throws IOException {
    String longest = "x".repeat(Limits.WORD_BYTES);
    FileEntry file = write(directory.resolve("a"), "a " + longest + "\r\nb");
    assertThat(count(plain(), CountSpec.DEFAULT, file, random).counts().size()).isEqualTo(3);
    FileEntry longer = write(directory.resolve("long.txt"), "a " + longest + "x b");
    for (CountSpec tokenizer :
        List.of(CountSpec.DEFAULT, tokenizer("{'type':'Delimited','delimiter':' '}"))) {
      assertThatThrownBy(() -> count(plain(), tokenizer, longer))
          .hasMessageContainingAll("long.txt", "16 MiB");
    }
  }

  @Test
  void anEndlessLineIsRefusedAtTheLimit() {
    FileEntry pipe = new FileEntry("-", false, FileEntry.UNKNOWN_LENGTH, 0);
    Storage storage = new WatchedStorage(_ -> endless("a "));
    assertThatThrownBy(
            () ->
                count(
                    storage, plain(), tokenizer("{'ngrams':2}"), List.of(FileRange.whole(pipe)), 2))
        .hasMessageContainingAll("line 1", "64 MiB");
  }

  @Test
  void aRangeInsideAHugeWordReadsLittleMoreThanItself() throws IOException {
    FileEntry file = write(directory.resolve("a"), "x".repeat(5_000_000));
    AtomicLong read = new AtomicLong();
    Storage storage =
        new WatchedStorage(
            stored ->
                new PushbackInputStream(stored) {
                  @Override
                  public int read(byte[] into, int at, int length) throws IOException {
                    int count = super.read(into, at, length);
                    read.addAndGet(count);
                    return count;
                  }
                });
    List<FileRange> range = List.of(new FileRange(file, 1_000, 601_000));
    assertThat(count(storage, plain(), CountSpec.DEFAULT, range, 1).counts()).isEmpty();
    assertThat(read).hasValueBetween(600_000, 650_000);
  }

  private static InputStream endless(String unit) {
    return new InputStream() {
      @Override
      public int read() {
        throw new UnsupportedOperationException();
      }

      @Override
      public int read(byte[] into, int at, int length) {
        System.arraycopy(unit.repeat(length).getBytes(UTF_8), 0, into, at, length);
        return length;
      }
    };
  }

  private static List<String> lines(CountSpec input, List<FileRange> ranges) throws IOException {
    List<String> lines = new ArrayList<>();
    for (FileRange range : ranges) {
      try (LineReader reader = new LineReader(STORAGE, input, range, _ -> {})) {
        while (reader.next()) {
          lines.add(
              reader.offset()
                  + ":"
                  + new String(
                      reader.bytes(), reader.start(), reader.end() - reader.start(), UTF_8));
        }
      }
    }
    return lines;
  }

  private static String withoutMark(String text) {
    return text.startsWith("\ufeff") ? text.substring(1) : text;
  }
}
