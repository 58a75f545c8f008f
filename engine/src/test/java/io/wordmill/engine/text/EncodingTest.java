package io.wordmill.engine.text;

import static io.wordmill.engine.text.Counting.compress;
import static io.wordmill.engine.text.Counting.count;
import static io.wordmill.engine.text.Counting.input;
import static io.wordmill.engine.text.Counting.plain;
import static io.wordmill.engine.text.Counting.randomText;
import static io.wordmill.engine.text.Counting.tally;
import static io.wordmill.engine.text.Counting.whitespaceWords;
import static io.wordmill.engine.text.Counting.write;
import static io.wordmill.spec.Input.OnMalformed.Fail;
import static io.wordmill.spec.Input.OnMalformed.Replace;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.wordmill.engine.plan.FileRange;
import io.wordmill.engine.read.LineReader;
import io.wordmill.engine.read.ReadMemory;
import io.wordmill.engine.read.Reading;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.spec.Compression;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Counter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class EncodingTest {
  private final Random random = new Random(2);
  @TempDir Path directory;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "GBK",
        "GB18030",
        "Shift_JIS",
        "EUC-JP",
        "Big5",
        "ISO-2022-JP",
        "ISO-8859-1",
        "IBM037",
        "UTF-16LE",
        "UTF-32"
      })
  void aDeclaredCharsetGivesTheSameWordsForAnyCut(String name) throws IOException {
    Charset charset = Charset.forName(name);
    for (int round = 0; round < 20; round++) {
      byte[] bytes =
          randomText(random, round == 0 ? 100_000 : 30, "a", "é", "中", "表", "😀", " ", "\r\n")
              .getBytes(charset);
      FileEntry file = write(directory.resolve("a"), bytes);
      assertThat(
              count(input(name, round % 2 == 0 ? Fail : Replace), CountSpec.DEFAULT, file, random)
                  .counts())
          .isEqualTo(tally(whitespaceWords(new String(bytes, charset))));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void aByteOrderMarkOverridesTheDeclaredCharset(String name) throws IOException {
    byte[] bytes = "\ufeff中 a\r\n中 😀".getBytes(Charset.forName(name));
    for (Compression format : List.of(Compression.None, Compression.Bzip2, Compression.Gzip)) {
      FileEntry file = write(directory.resolve("a" + format.extension()), compress(format, bytes));
      assertThat(count(input("GBK", Fail), CountSpec.DEFAULT, file, random).counts())
          .isEqualTo(Map.of("中", 2L, "a", 1L, "😀", 1L));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "GBK", "EUC-JP"})
  void malformedBytesFailOrAreReplacedAsInJava(String name) throws IOException {
    byte[] parts = HexFormat.of().parseHex("20200a61808f909fa0bfc0c2dfe0e1edeff0f1f4f5");
    Charset charset = Charset.forName(name);
    for (int round = 0; round < 150; round++) {
      byte[] bytes = new byte[random.nextInt(30)];
      for (int i = 0; i < bytes.length; i++) {
        bytes[i] = parts[random.nextInt(parts.length)];
      }
      FileEntry file = write(directory.resolve("a"), bytes);
      String text = new String(bytes, charset);
      assertThat(count(input(name, Replace), CountSpec.DEFAULT, file, random).counts())
          .isEqualTo(tally(whitespaceWords(text)));
      if (text.contains("\ufffd")) {
        assertThatThrownBy(() -> count(input(name, Fail), CountSpec.DEFAULT, file, random))
            .hasMessageContaining("is not valid " + name);
      }
    }
  }

  @Test
  void aFailureNamesTheFileTheOffsetAndTheRemedies() throws IOException {
    FileEntry file =
        write(directory.resolve("a.txt"), ("a ".repeat(300_000) + "café").getBytes(ISO_8859_1));
    assertThatThrownBy(() -> count(plain(), CountSpec.DEFAULT, file, random))
        .hasMessageContainingAll(
            "a.txt at offset 600003 ",
            "input.encoding",
            "every file",
            "--exclude",
            "input.onMalformed");
  }

  @ParameterizedTest
  @CsvSource({
    "UTF-8, e9",
    "UTF-8, f09f98",
    "US-ASCII, 80ff",
    "windows-1252, 81",
    "GBK, ff",
    "UTF-16LE, 00dc"
  })
  void replacedBytesAreCountedOnceForAnyCut(String name, String hex) throws IOException {
    byte[] bad = HexFormat.of().parseHex(hex);
    Charset charset = Charset.forName(name);
    for (int times : new int[] {1, 7, 50_000}) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      for (int i = 0; i < times; i++) {
        // A U+FFFD that is in the text has replaced nothing.
        bytes.write("\ufffd caf".getBytes(charset));
        bytes.write(bad);
        bytes.write("\n".getBytes(charset));
      }
      FileEntry file = write(directory.resolve("a"), bytes.toByteArray());
      Counting.Result result = count(input(name, Replace), CountSpec.DEFAULT, file, random);
      assertThat(result.counts()).isEqualTo(tally(whitespaceWords(bytes.toString(charset))));
      assertThat(result.counters().get(Counter.REPLACED_BYTES))
          .isEqualTo((long) times * bad.length);

      Reading reading = new Reading(ReadMemory.unlimited(), _ -> {});
      for (FileRange range : Counting.cut(file, random)) {
        try (LineReader lines =
            new LineReader(Counting.STORAGE, input(name, Replace), range, reading)) {
          while (lines.next()) {
            assertThat(lines.bytes()[lines.end() - 1]).isEqualTo((byte) 0xbd);
          }
        }
      }
      assertThat(reading.counters().get(Counter.REPLACED_BYTES))
          .isEqualTo((long) times * bad.length);
    }
  }

  @Test
  void utf16ThatIsCutShortFails() throws IOException {
    FileEntry file =
        write(directory.resolve("a.txt"), Arrays.copyOf("\ufeffab".getBytes(UTF_16LE), 5));
    assertThatThrownBy(() -> count(plain(), CountSpec.DEFAULT, file))
        .hasMessageContaining("a.txt at offset 4 is not valid UTF-16LE");
  }

  @ParameterizedTest
  @CsvSource({
    "UTF-16LE, two words",
    "UTF-16BE, two words",
    "UTF-16LE, два слова",
    "UTF-32LE, two words"
  })
  void wideTextWithoutAMarkIsRefused(String name, String text) throws IOException {
    FileEntry file = write(directory.resolve("a.txt"), text.getBytes(Charset.forName(name)));
    assertThatThrownBy(() -> count(plain(), CountSpec.DEFAULT, file))
        .hasMessageContainingAll("a.txt", "UTF-16", "input.encoding");
  }

  @ParameterizedTest
  @EnumSource(names = "None", mode = EnumSource.Mode.EXCLUDE)
  void aCompressedFileWithoutItsExtensionIsRefusedInAnyCharset(Compression format)
      throws IOException {
    FileEntry file = write(directory.resolve("a.txt"), compress(format, "a b".getBytes(UTF_8)));
    assertThatThrownBy(() -> count(input("ISO-8859-1", Replace), CountSpec.DEFAULT, file))
        .hasMessageContainingAll("a.txt", format.extension());
  }

  @Test
  void anArchiveIsRefused() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      zip.putNextEntry(new ZipEntry("a"));
    }
    FileEntry file = write(directory.resolve("a.zip"), bytes.toByteArray());
    assertThatThrownBy(() -> count(plain(), CountSpec.DEFAULT, file))
        .hasMessageContaining("unpack");
  }
}
