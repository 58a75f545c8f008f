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
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/** The directory, local or on HDFS, in which a contender leaves its part files. */
public record Counts(Storage storage, String directory, Format format) {
  record Entry(String word, long count) {}

  public Counts in(Format otherFormat) {
    return new Counts(storage, directory, otherFormat);
  }

  void clear() throws IOException {
    storage.delete(directory);
  }

  /**
   * A hash of the parts in order, decompressed. TSV counts byte for byte. CSV and JSON can spell a
   * word in several ways, so they count as a standard parser reads them.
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
    var hash = new DigestOutputStream(OutputStream.nullOutputStream(), sha256());
    for (FileEntry part : parts) {
      try (InputStream stored = storage.open(part.path(), 0);
          InputStream text = Codecs.decompressing(Compression.ofFile(part.name()), stored)) {
        switch (format) {
          case Tsv -> text.transferTo(hash);
          case Csv ->
              parse(new CsvMapper().reader(CsvSchema.emptySchema().withHeader()), text, hash);
          case Jsonl -> parse(new ObjectMapper().reader(), text, hash);
        }
      }
    }
    return HexFormat.of().formatHex(hash.getMessageDigest().digest());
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

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JDK has SHA-256", e);
    }
  }
}
