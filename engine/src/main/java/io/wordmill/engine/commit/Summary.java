package io.wordmill.engine.commit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonProcessingException;
import io.wordmill.engine.storage.Locations;
import io.wordmill.engine.storage.Storage;
import io.wordmill.spec.Compression;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Json;
import io.wordmill.spec.Output;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An output's {@code _SUMMARY.json}: which run made it and from what, how to read it, and its
 * counters.
 *
 * @param counted null in an output of the first release
 */
public record Summary(
    int version,
    String run,
    Output.Format format,
    Compression compression,
    @Nullable String separator,
    int splits,
    int partitions,
    Counters counters,
    @Nullable String firstSkippedFile,
    @Nullable Provenance counted) {
  public static final String FILE = "_SUMMARY.json";
  static final int VERSION = 1;

  public static Summary of(
      String run,
      CountSpec spec,
      int splits,
      int partitions,
      Counters counters,
      @Nullable String firstSkippedFile,
      @Nullable Provenance counted) {
    return new Summary(
        VERSION,
        run,
        spec.get(Output.FORMAT),
        spec.get(Output.COMPRESSION),
        spec.getOrNull(Output.SEPARATOR),
        splits,
        partitions,
        counters,
        firstSkippedFile,
        counted);
  }

  /** Empty if the directory has no summary of ours, as when Hadoop wrote it. */
  public static Optional<Summary> read(Storage storage, String directory) throws IOException {
    String path = Locations.child(directory, FILE);
    if (storage.stat(path).isEmpty()) {
      return Optional.empty();
    }
    try (InputStream in = storage.open(path, 0)) {
      return Optional.ofNullable(Json.read(new String(in.readAllBytes(), UTF_8), Summary.class))
          .filter(summary -> summary.version() > 0);
    } catch (NoSuchFileException | JsonProcessingException _) {
      return Optional.empty();
    }
  }

  /** Empty unless this very run has published the directory. */
  public static Optional<Summary> readIfOf(String run, Storage storage, String directory)
      throws IOException {
    return read(storage, directory).filter(summary -> run.equals(summary.run()));
  }

  /** Whether it is of this version, and whole. A field that the file lacks arrives as null. */
  boolean isUsable() {
    return version == VERSION
        && Stream.of(run, format, compression, counters).allMatch(Objects::nonNull);
  }

  /** Streams the fields, since starting an object mapper takes longer than a small job. */
  void write(OutputStream out) throws IOException {
    try (JsonGenerator json = new JsonFactory().createGenerator(out).useDefaultPrettyPrinter()) {
      json.disable(JsonGenerator.Feature.AUTO_CLOSE_TARGET);
      json.writeStartObject();
      json.writeNumberField("version", version);
      json.writeStringField("run", run);
      json.writeStringField("format", format.name());
      json.writeStringField("compression", compression.name());
      if (separator != null) {
        json.writeStringField("separator", separator);
      }
      json.writeNumberField("splits", splits);
      json.writeNumberField("partitions", partitions);
      json.writeObjectFieldStart("counters");
      for (Map.Entry<String, Long> counter : counters.values().entrySet()) {
        json.writeNumberField(counter.getKey(), counter.getValue());
      }
      json.writeEndObject();
      if (firstSkippedFile != null) {
        json.writeStringField("firstSkippedFile", firstSkippedFile);
      }
      if (counted != null) {
        json.writeFieldName("counted");
        counted.write(json);
      }
      json.writeEndObject();
      json.writeRaw('\n');
    }
  }
}
