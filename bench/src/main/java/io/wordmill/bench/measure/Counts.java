package io.wordmill.bench.measure;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;

import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import com.fasterxml.jackson.dataformat.csv.CsvSchema;
import io.wordmill.engine.codec.Codecs;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Storage;
import io.wordmill.spec.Compression;
import io.wordmill.spec.Output.Format;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;

/**
 * The directory, local or on HDFS, in which a contender leaves its part files.
 *
 * @param isOrdered false against a peer that partitions by a hash of its own
 */
public record Counts(Storage storage, String directory, Format format, boolean isOrdered) {
  record Entry(String word, long count) {}

  public Counts(Storage storage, String directory, Format format) {
    this(storage, directory, format, true);
  }

  public Counts in(Format otherFormat) {
    return new Counts(storage, directory, otherFormat, isOrdered);
  }

  public Counts inAnyOrder() {
    return new Counts(storage, directory, format, false);
  }

  void clear() throws IOException {
    storage.delete(directory);
  }

  /**
   * A hash of the parts, decompressed. TSV counts byte for byte. CSV and JSON can spell a word in
   * several ways, so they count as a standard parser reads them.
   */
  String digest() throws IOException {
    List<FileEntry> parts =
        storage.list(storage.qualify(directory)).stream()
            .filter(file -> file.name().startsWith("part-") && file.length() > 0)
            .sorted(comparing(FileEntry::name))
            .toList();
    if (parts.isEmpty()) {
      throw new IOException("nothing was counted in " + directory);
    }
    LineHash hash = new LineHash(isOrdered);
    for (FileEntry part : parts) {
      try (InputStream stored = storage.open(part.path(), 0);
          InputStream text = Codecs.decompressing(Compression.ofFile(part.name()), stored)) {
        switch (format) {
          case Tsv -> text.transferTo(hash);
          case Csv ->
              parse(new CsvMapper().reader(CsvSchema.emptySchema().withHeader()), text, hash);
          case Jsonl -> parse(new ObjectMapper().reader(), text, hash);
          case Parquet -> throw new IOException("no row compares Parquet output");
        }
      }
    }
    return hash.toString();
  }

  private static void parse(ObjectReader parser, InputStream text, OutputStream tsv)
      throws IOException {
    try (MappingIterator<Entry> entries = parser.forType(Entry.class).readValues(text)) {
      while (entries.hasNextValue()) {
        Entry entry = entries.nextValue();
        tsv.write((entry.word() + '\t' + entry.count() + '\n').getBytes(UTF_8));
      }
    }
  }
}
