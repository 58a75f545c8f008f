package io.wordmill.formats.parquet;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroupFactory;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetReader;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.example.GroupReadSupport;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Writes and reads files with Parquet's reference implementation. */
final class Reference {
  private static final Configuration SETTINGS = new Configuration(false);

  private Reference() {}

  static Path write(
      Path file,
      String columns,
      Consumer<ExampleParquetWriter.Builder> options,
      int rows,
      Consumer<Group> fill)
      throws IOException {
    MessageType schema = MessageTypeParser.parseMessageType("message m {" + columns + "}");
    ExampleParquetWriter.Builder builder =
        ExampleParquetWriter.builder(new LocalOutputFile(file))
            .withConf(SETTINGS)
            .withType(schema)
            .withWriteMode(ParquetFileWriter.Mode.OVERWRITE);
    options.accept(builder);
    try (var writer = builder.build()) {
      for (int i = 0; i < rows; i++) {
        Group row = new SimpleGroupFactory(schema).newGroup();
        fill.accept(row);
        writer.write(row);
      }
    }
    return file;
  }

  static List<String> read(Path file, Function<Group, String> format) throws IOException {
    List<String> rows = new ArrayList<>();
    try (ParquetReader<Group> reader =
        ParquetReader.builder(new GroupReadSupport(), new org.apache.hadoop.fs.Path(file.toUri()))
            .usePageChecksumVerification()
            .build()) {
      for (Group row = reader.read(); row != null; row = reader.read()) {
        rows.add(format.apply(row));
      }
    }
    return rows;
  }
}
