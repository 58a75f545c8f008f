package io.wordmill.engine.commit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonGenerator;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Storage;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Input;
import io.wordmill.spec.Option;
import io.wordmill.spec.Output;
import io.wordmill.spec.Tokenizer;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * What a job counted and how, as its summary records it. It stays small for any spec, and holds no
 * Hadoop properties, which may be secrets.
 *
 * @param inputs the first few input paths, as they were given
 * @param moreInputs how many further paths were given
 * @param settings the options that differ from their defaults, by field
 * @param addedRuns for a sum, the last runs whose outputs went into it, directly or through sums
 */
public record Provenance(
    List<String> inputs, int moreInputs, Map<String, String> settings, List<String> addedRuns) {
  public static final Provenance NONE = new Provenance(List.of(), 0, Map.of(), List.of());

  /** Identifies the content of the stop list, which may move or change between two jobs. */
  public static final String STOP_LIST_CHECKSUM = "stopListChecksum";

  /** Marks a sum of outputs of which none recorded its settings. */
  public static final String UNKNOWN = "unknownSettings";

  private static final int MAX_INPUTS = 20;
  private static final int MAX_ADDED_RUNS = 1000;
  private static final int MAX_TEXT_CHARS = 1024;

  /** These say where text is and how it is stored, so outputs that differ in them still add up. */
  private static final List<Option<?>> STORAGE_OPTIONS =
      List.of(
          Input.FORMAT,
          Input.EXCLUDE,
          Input.ENCODING,
          Input.ON_MALFORMED,
          Input.ALLOW_GROWING,
          Input.COLUMN_SEPARATOR,
          Tokenizer.STOP_WORDS,
          Tokenizer.MAPPER_JAR,
          Output.TOP,
          Output.MIN_COUNT);

  public Provenance {
    // A summary's missing fields arrive as null.
    inputs = requireNonNullElse(inputs, List.of());
    settings = Collections.unmodifiableMap(new TreeMap<>(requireNonNullElse(settings, Map.of())));
    addedRuns = requireNonNullElse(addedRuns, List.of());
  }

  public static Provenance of(CountSpec spec, Storage storage) throws IOException {
    List<String> paths = spec.get(Input.PATHS);
    List<String> inputs = new ArrayList<>();
    for (String path : paths.subList(0, Math.min(paths.size(), MAX_INPUTS))) {
      inputs.add(bounded(withoutPassword(path)));
    }
    List<Option<?>> options = new ArrayList<>(Input.GROUP.options());
    options.addAll(Tokenizer.GROUP.options());
    options.addAll(List.of(Output.TOP, Output.MIN_COUNT));
    options.remove(Input.PATHS);
    Map<String, String> settings = new TreeMap<>();
    for (Option<?> option : options) {
      if (spec.isSet(option)) {
        String value = text(spec.get(option));
        settings.put(option.field(), bounded(isPath(option) ? withoutPassword(value) : value));
      }
    }
    if (spec.isSet(Tokenizer.STOP_WORDS)) {
      settings.put(STOP_LIST_CHECKSUM, stopListChecksum(spec.get(Tokenizer.STOP_WORDS), storage));
    }
    return new Provenance(inputs, paths.size() - inputs.size(), settings, List.of());
  }

  public static boolean isPath(Option<?> option) {
    return option.equals(Tokenizer.STOP_WORDS) || option.equals(Tokenizer.MAPPER_JAR);
  }

  public boolean has(Option<?> option) {
    return settings.containsKey(option.field());
  }

  public boolean isGrouped() {
    return has(Input.GROUP_BY);
  }

  public boolean isKnown() {
    return !settings.containsKey(UNKNOWN);
  }

  /**
   * The base of a term's share. Dropped stop words are part of it, unless the terms are phrases.
   */
  public long allWords(Counters counters) {
    long dropped = has(Tokenizer.NGRAMS) ? 0 : counters.get(Counter.STOP_WORDS);
    return counters.get(Counter.WORDS) + dropped;
  }

  /** The first setting by which the same text would give other counts, as a message names it. */
  public Optional<String> firstDifference(Provenance other) {
    for (Option<?> option : CountSpec.OPTIONS) {
      if (!STORAGE_OPTIONS.contains(option) && differs(other, option.field())) {
        return Optional.of(option.toString());
      }
    }
    return differs(other, STOP_LIST_CHECKSUM)
        ? Optional.of(Tokenizer.STOP_WORDS.toString())
        : Optional.empty();
  }

  /** For a sum of earlier outputs: its own inputs and cuts, and the way that they were counted. */
  public Provenance asSumOf(List<String> runs, @Nullable Provenance earlier) {
    Map<String, String> merged =
        new TreeMap<>(earlier == null ? Map.of(UNKNOWN, "true") : earlier.settings);
    for (Option<?> option : STORAGE_OPTIONS) {
      if (!isPath(option)) {
        merged.remove(option.field());
      }
    }
    merged.putAll(settings);
    List<String> last = runs.subList(Math.max(0, runs.size() - MAX_ADDED_RUNS), runs.size());
    return new Provenance(inputs, moreInputs, merged, List.copyOf(last));
  }

  void write(JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeFieldName("inputs");
    json.writeArray(inputs.toArray(new String[0]), 0, inputs.size());
    json.writeNumberField("moreInputs", moreInputs);
    json.writeObjectFieldStart("settings");
    for (Map.Entry<String, String> setting : settings.entrySet()) {
      json.writeStringField(setting.getKey(), setting.getValue());
    }
    json.writeEndObject();
    if (!addedRuns.isEmpty()) {
      json.writeFieldName("addedRuns");
      json.writeArray(addedRuns.toArray(new String[0]), 0, addedRuns.size());
    }
    json.writeEndObject();
  }

  private boolean differs(Provenance other, String name) {
    return !Objects.equals(settings.get(name), other.settings.get(name));
  }

  /** The order of a list of tests or globs has no effect, so it is sorted. */
  private static String text(Object value) {
    return value instanceof List<?> list
        ? list.stream().map(String::valueOf).sorted().collect(Collectors.joining(", "))
        : value.toString();
  }

  /** A text that is cut ends in a checksum of the whole, so that different texts still differ. */
  private static String bounded(String text) {
    if (text.codePointCount(0, text.length()) <= MAX_TEXT_CHARS) {
      return text;
    }
    String start = text.substring(0, text.offsetByCodePoints(0, MAX_TEXT_CHARS));
    return start + "… " + checksum(text.getBytes(UTF_8));
  }

  /** Drops {@code user:password@} from a URI. A secret key may have slashes, but is not a port. */
  private static String withoutPassword(String path) {
    return path.contains("@") ? path.replaceFirst("://[^/@]*:(?!\\d{1,5}/)[^@]*@", "://") : path;
  }

  private static String stopListChecksum(String list, Storage storage) throws IOException {
    if (list.startsWith(Tokenizer.BUILTIN)) {
      return bounded(list);
    }
    String path = storage.qualify(list);
    if (storage.stat(path).filter(FileEntry::isPipe).isPresent()) {
      // A pipe cannot be read again, so its list is taken to differ from every other.
      return "a pipe, " + UUID.randomUUID();
    }
    try (InputStream in = storage.open(path, 0)) {
      return checksum(in.readAllBytes());
    }
  }

  private static String checksum(byte[] bytes) {
    CRC32C checksum = new CRC32C();
    checksum.update(bytes);
    return Long.toHexString(checksum.getValue());
  }
}
