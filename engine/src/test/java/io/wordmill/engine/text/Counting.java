package io.wordmill.engine.text;

import static io.wordmill.engine.base.Bytes.PADDING;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.engine.codec.Codecs;
import io.wordmill.engine.plan.FileRange;
import io.wordmill.engine.read.ReadMemory;
import io.wordmill.engine.read.Reading;
import io.wordmill.engine.records.InputFormat;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.LocalStorage;
import io.wordmill.engine.storage.Storage;
import io.wordmill.spec.Compression;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Input;
import io.wordmill.spec.Json;
import io.wordmill.spec.Tokenizer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs a word source over a file that is cut into ranges, and gathers what it finds. */
final class Counting {
  record Result(Map<String, Long> counts, Counters counters) {}

  static final Storage STORAGE = new LocalStorage();

  private Counting() {}

  static CountSpec input(String encoding, Input.OnMalformed onMalformed) {
    return CountSpec.DEFAULT.with(Input.ENCODING, encoding).with(Input.ON_MALFORMED, onMalformed);
  }

  static CountSpec plain() {
    return CountSpec.of(List.of("unused"), null);
  }

  /** Options as in a manifest, with ' for ". */
  static CountSpec tokenizer(String json) throws IOException {
    return Json.read(("{'tokenizer':" + json + "}").replace('\'', '"'), CountSpec.class);
  }

  static FileEntry write(Path path, byte[] content) throws IOException {
    return STORAGE.stat(Files.write(path, content).toString()).orElseThrow();
  }

  static FileEntry write(Path path, String content) throws IOException {
    return write(path, content.getBytes(UTF_8));
  }

  static byte[] compress(Compression format, byte[] text) throws IOException {
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    try (OutputStream out = Codecs.compressing(format, stored)) {
      out.write(text);
    }
    return stored.toByteArray();
  }

  static String randomText(Random random, int mostParts, String... parts) {
    StringBuilder text = new StringBuilder();
    for (int i = random.nextInt(mostParts + 1); i > 0; i--) {
      text.append(parts[random.nextInt(parts.length)]);
    }
    return text.toString();
  }

  static List<FileRange> cut(FileEntry file, long size) {
    List<FileRange> ranges = new ArrayList<>();
    for (long start = 0; start == 0 || start < file.length(); start += size) {
      ranges.add(new FileRange(file, start, Math.min(start + size, file.length())));
    }
    return ranges;
  }

  /** Up to 40 ranges, so a small file is often cut at every byte. */
  static List<FileRange> cut(FileEntry file, Random random) {
    return FileRange.canCut(file)
        ? cut(file, 1 + file.length() / (1 + random.nextInt(40)))
        : List.of(FileRange.whole(file));
  }

  static Map<String, Long> tally(Stream<String> words) {
    return words.collect(Collectors.groupingBy(word -> word, Collectors.counting()));
  }

  static Stream<String> whitespaceWords(String text) {
    return Collections.list(new java.util.StringTokenizer(text)).stream().map(String.class::cast);
  }

  static Result count(CountSpec input, CountSpec tokenizer, FileEntry file) throws IOException {
    return count(STORAGE, input, tokenizer, List.of(FileRange.whole(file)), 1);
  }

  static Result count(CountSpec input, CountSpec tokenizer, FileEntry file, Random random)
      throws IOException {
    return count(STORAGE, input, tokenizer, cut(file, random), 1 + random.nextInt(3));
  }

  static Result count(
      Storage storage, CountSpec input, CountSpec tokenizer, List<FileRange> ranges, int threads)
      throws IOException {
    CountSpec spec = input.with(tokenizer.valuesOf(Tokenizer.GROUP));
    WordSource source = WordSources.create(spec, InputFormat.of(spec), storage, true);
    Map<String, Long> counts = new ConcurrentHashMap<>();
    WordSink sink = new MapSink(source.fold().orElse(null), counts);
    AtomicLong progress = new AtomicLong();
    Reading reading = new Reading(ReadMemory.unlimited(), progress::addAndGet);
    Counters counters =
        source.read(ranges, Collections.nCopies(threads, sink), reading).plus(reading.counters());
    if (!ranges.getFirst().file().isPipe()) {
      assertThat(progress).hasValue(ranges.stream().mapToLong(FileRange::length).sum());
    }
    return new Result(counts, counters);
  }

  private record MapSink(WordFold fold, Map<String, Long> counts) implements WordSink {
    @Override
    public void addAll(byte[] text, int[] bounds, int words) {
      for (int i = 0; i < words; i++) {
        add(text, bounds[2 * i], bounds[2 * i + 1], 1);
      }
    }

    @Override
    public void add(byte[] text, int start, int end, long amount) {
      Objects.checkFromIndexSize(end, PADDING, text.length);
      byte[] given = Arrays.copyOfRange(text, start, end);
      for (byte[] word : fold == null ? List.of(given) : fold.rewrite(given)) {
        if (fold != null && fold.isStopWord(word, 0, word.length)) {
          continue;
        }
        String decoded = new String(word, UTF_8);
        if (!Arrays.equals(decoded.getBytes(UTF_8), word)) {
          throw new AssertionError("a word is not valid UTF-8");
        }
        counts.merge(decoded, amount, Long::sum);
      }
    }
  }
}
