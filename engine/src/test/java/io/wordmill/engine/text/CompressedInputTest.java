package io.wordmill.engine.text;

import static io.wordmill.engine.text.Counting.STORAGE;
import static io.wordmill.engine.text.Counting.compress;
import static io.wordmill.engine.text.Counting.count;
import static io.wordmill.engine.text.Counting.cut;
import static io.wordmill.engine.text.Counting.plain;
import static io.wordmill.engine.text.Counting.tally;
import static io.wordmill.engine.text.Counting.tokenizer;
import static io.wordmill.engine.text.Counting.whitespaceWords;
import static io.wordmill.engine.text.Counting.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.params.provider.EnumSource.Mode.EXCLUDE;

import io.wordmill.engine.plan.FileRange;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Storage;
import io.wordmill.spec.Compression;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jpountz.lz4.LZ4FrameOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.xerial.snappy.SnappyFramedOutputStream;

class CompressedInputTest {
  private static final byte[] SKIPPABLE = {0x53, 0x2a, 0x4d, 0x18, 3, 0, 0, 0, 1, 2, 3};

  private final Random random = new Random(3);
  @TempDir Path directory;

  @ParameterizedTest
  @EnumSource(names = "None", mode = EXCLUDE)
  void concatenatedStreamsAreOneText(Compression format) throws IOException {
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    StringBuilder text = new StringBuilder();
    for (String part : List.of("a b", "", words(60_000), "c\n", "")) {
      stored.write(compress(format, part.getBytes(UTF_8)));
      text.append(part);
    }
    FileEntry file = write(directory.resolve("a" + format.extension()), stored.toByteArray());
    assertThat(count(plain(), CountSpec.DEFAULT, file, random).counts())
        .isEqualTo(tally(whitespaceWords(text.toString())));
  }

  @ParameterizedTest
  @EnumSource(names = "None", mode = EXCLUDE)
  void aFileCutAnywhereInsideAStreamFails(Compression format) throws IOException {
    byte[] one = compress(format, "one two\n".getBytes(UTF_8));
    byte[] two = ByteBuffer.allocate(2 * one.length).put(one).put(one).array();
    for (int length = 1; length < two.length; length++) {
      if (length != one.length) {
        assertDamaged(
            write(directory.resolve("cut" + format.extension()), Arrays.copyOf(two, length)));
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = "None", mode = EXCLUDE)
  void plainTextUnderACompressedNameFails(Compression format) throws IOException {
    assertDamaged(write(directory.resolve("a" + format.extension()), "plain text, nothing else\n"));
  }

  @ParameterizedTest
  @EnumSource(names = {"Gzip", "Bzip2", "Zstd", "Xz", "Deflate"})
  void aFlippedBitNeverChangesTheCounts(Compression format) throws IOException {
    String text = words(40);
    byte[] stored = compress(format, text.getBytes(UTF_8));
    for (int round = 0; round < 40; round++) {
      byte[] damaged = stored.clone();
      damaged[random.nextInt(damaged.length)] ^= (byte) (1 << random.nextInt(8));
      assertExactOrDamaged(write(directory.resolve("a" + format.extension()), damaged), text);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"Gzip", "Bzip2", "Zstd", "Xz", "Deflate", "Lz4"})
  void zerosMayFollowTheLastStreamAndNothingElseMay(Compression format) throws IOException {
    Path path = directory.resolve("a" + format.extension());
    byte[] stream = format == Compression.Lz4 ? lz4("linked") : compress(format, lz4Text());
    for (int zeros : new int[] {1, 3, 901, 200_001}) {
      byte[] padded = Arrays.copyOf(stream, stream.length + zeros);
      assertHoldsLz4Text(write(path, padded), 1);
      assertDamaged(write(path, join(padded, stream)));
      assertDamaged(write(path, join(padded, new byte[] {1})));
    }
    assertDamaged(write(path, join(stream, "garbage".getBytes(UTF_8))));
  }

  /** These files are the lz4 tool's, with the options -B4 -BD -BX --content-size, and with -l. */
  @Test
  void lz4FramesOfEveryKindAreReadInAnyOrder() throws IOException {
    List<byte[]> frames = List.of(lz4("linked"), lz4("legacy"));
    Path path = directory.resolve("a.lz4");
    for (byte[] first : frames) {
      assertHoldsLz4Text(write(path, first), 1);
      for (byte[] second : frames) {
        assertHoldsLz4Text(write(path, join(first, second)), 2);
        assertHoldsLz4Text(write(path, join(SKIPPABLE, first, SKIPPABLE, second, SKIPPABLE)), 2);
      }
    }
  }

  @Test
  void damageToLinkedLz4BlocksIsFound() throws IOException {
    byte[] stored = lz4("linked");
    Path path = directory.resolve("a.lz4");
    for (int round = 0; round < 100; round++) {
      int position = round < 30 ? round : random.nextInt(stored.length - 1);
      byte[] damaged = stored.clone();
      damaged[position] ^= (byte) (1 << random.nextInt(8));
      assertDamaged(write(path, damaged));
      assertDamaged(write(path, Arrays.copyOf(stored, position + 1)));
    }
    assertDamaged(write(path, Arrays.copyOf(lz4("legacy"), 100)));
  }

  @Test
  void skippableZstdFramesAreSkipped() throws IOException {
    byte[] frame = compress(Compression.Zstd, lz4Text());
    assertHoldsLz4Text(
        write(directory.resolve("a.zst"), join(SKIPPABLE, frame, SKIPPABLE, frame, SKIPPABLE)), 2);
  }

  @Test
  void bzip2BlocksAreSharedOutAmongRanges() throws IOException {
    String text = words(100_000);
    FileEntry file = write(directory.resolve("a.bz2"), smallBlocks(text));
    Map<String, Long> counts = new HashMap<>();
    int rangesWithWords = 0;
    for (FileRange range : cut(file, file.length() / 7)) {
      Map<String, Long> found =
          count(STORAGE, plain(), CountSpec.DEFAULT, List.of(range), 1).counts();
      found.forEach((word, count) -> counts.merge(word, count, Long::sum));
      rangesWithWords += found.size() > 100 ? 1 : 0;
    }
    assertThat(counts).isEqualTo(tally(whitespaceWords(text)));
    assertThat(rangesWithWords).isGreaterThan(3);
  }

  @Test
  void bzip2StreamsCanBeCutAtEveryByte() throws IOException {
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    for (String part : List.of("a\r", "\nb", "", "b", "b\nc\n", "a")) {
      stored.write(smallBlocks(part));
    }
    FileEntry file = write(directory.resolve("a.bz2"), stored.toByteArray());
    assertThat(
            count(
                    STORAGE,
                    plain(),
                    tokenizer("{'type':'Delimited','delimiter':' '}"),
                    cut(file, 1),
                    2)
                .counts())
        .isEqualTo(Map.of("a", 2L, "bbb", 1L, "c", 1L));
  }

  @Test
  void damageToAnyBzip2StreamIsFoundWhereverTheFileIsCut() throws IOException {
    String part = "one two three\n";
    byte[] stream = smallBlocks(part);
    for (int position = 0; position < 3 * stream.length; position++) {
      byte[] damaged =
          ByteBuffer.allocate(3 * stream.length).put(stream).put(stream).put(stream).array();
      damaged[position] ^= 0x10;
      assertExactOrDamaged(write(directory.resolve("a.bz2"), damaged), part.repeat(3));
    }
  }

  @Test
  void theFramingOfTheLz4AndSnappyToolsIsReadToo() throws IOException {
    Path lz4 = directory.resolve("a.lz4");
    Path snappy = directory.resolve("a.snappy");
    try (OutputStream one = new LZ4FrameOutputStream(Files.newOutputStream(lz4));
        OutputStream other = new SnappyFramedOutputStream(Files.newOutputStream(snappy))) {
      one.write("a a".getBytes(UTF_8));
      other.write("a a".getBytes(UTF_8));
    }
    for (Path path : List.of(lz4, snappy)) {
      FileEntry file = STORAGE.stat(path.toString()).orElseThrow();
      assertThat(count(plain(), CountSpec.DEFAULT, file).counts()).isEqualTo(Map.of("a", 2L));
    }
  }

  @ParameterizedTest
  @EnumSource
  void aFaultOfTheStorageIsNotTakenForDamage(Compression format) throws IOException {
    byte[] stored = compress(format, words(2_000).getBytes(UTF_8));
    FileEntry file = write(directory.resolve("a" + format.extension()), stored);
    IOException fault = new IOException("connection reset");
    InputStream failing =
        new io.wordmill.engine.codec.BulkInputStream() {
          @Override
          public int read(byte[] into, int at, int length) throws IOException {
            throw fault;
          }
        };
    Storage storage =
        new WatchedStorage(
            _ ->
                new SequenceInputStream(
                    new ByteArrayInputStream(stored, 0, stored.length / 2), failing));
    assertThatThrownBy(
            () -> count(storage, plain(), CountSpec.DEFAULT, List.of(FileRange.whole(file)), 2))
        .isSameAs(fault);
  }

  private void assertHoldsLz4Text(FileEntry file, int times) throws IOException {
    assertThat(count(plain(), CountSpec.DEFAULT, file, random).counts())
        .isEqualTo(tally(whitespaceWords(new String(lz4Text(), UTF_8).repeat(times))));
  }

  /** Several blocks of 64 KiB, whose matches reach into the block before. */
  private static byte[] lz4Text() {
    return IntStream.range(0, 40_000)
        .mapToObj(i -> "w" + i % 211 + "\n")
        .collect(Collectors.joining())
        .getBytes(UTF_8);
  }

  private static byte[] lz4(String name) throws IOException {
    try (InputStream in = CompressedInputTest.class.getResourceAsStream("/lz4/" + name + ".lz4")) {
      return in.readAllBytes();
    }
  }

  private static byte[] join(byte[]... parts) {
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    Arrays.stream(parts).forEach(joined::writeBytes);
    return joined.toByteArray();
  }

  private void assertDamaged(FileEntry file) {
    JobException failure =
        catchThrowableOfType(
            JobException.class, () -> count(plain(), CountSpec.DEFAULT, file, random));
    assertThat(failure).as("%d bytes", file.length()).hasMessageContaining(file.path());
    assertThat(failure.reason()).isEqualTo(Reason.InputDamaged);
  }

  private void assertExactOrDamaged(FileEntry file, String text) throws IOException {
    try {
      assertThat(count(plain(), CountSpec.DEFAULT, file, random).counts())
          .isEqualTo(tally(whitespaceWords(text)));
    } catch (JobException e) {
      assertThat(e).hasMessageContainingAll(file.path(), "damaged");
    }
  }

  private String words(int count) {
    return random
        .ints(count, 0, 5_000)
        .mapToObj(Integer::toString)
        .collect(Collectors.joining(" "));
  }

  private static byte[] smallBlocks(String text) throws IOException {
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    try (OutputStream out = new BZip2CompressorOutputStream(stored, 1)) {
      out.write(text.getBytes(UTF_8));
    }
    return stored.toByteArray();
  }
}
