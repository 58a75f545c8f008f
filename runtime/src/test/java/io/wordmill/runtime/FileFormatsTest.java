package io.wordmill.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.wordmill.engine.NaiveCounter;
import io.wordmill.engine.job.Progress;
import io.wordmill.engine.job.Resources;
import io.wordmill.engine.job.local.LocalJob;
import io.wordmill.spec.Compression;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Input;
import io.wordmill.spec.Output;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileFormatsTest {
  @TempDir Path directory;

  @Test
  void withAColumnEachFilesExtensionDecides() throws IOException {
    Path in = Files.createDirectory(directory.resolve("in"));
    Files.move(parquetOf("parquet"), in.resolve("a.parquet"));
    Files.writeString(in.resolve("b.tsv"), "\"tsv,\"\tx\n");
    Files.writeString(in.resolve("c.log"), "text,x x\n");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(in.resolve("D.CSV.GZ")))) {
      Files.copy(Files.writeString(directory.resolve("plain"), "csv,x\n"), out);
    }

    assertThat(count(spec(in).with(Input.COLUMN, "1")))
        .isEqualTo("csv\t1\nparquet\t1\ntext,x\t1\ntsv,\t1\n");
  }

  @Test
  void aRecordDelimiterIsRefusedForAFileThatIsCsvByItsName() throws IOException {
    CountSpec spec =
        spec(Files.writeString(directory.resolve("a.csv"), "id,text\n1,a|2\n"))
            .with(Input.COLUMN, "text")
            .with(Input.RECORD_DELIMITER, "|");

    assertThatThrownBy(() -> count(spec)).hasMessageContainingAll("does not apply", "a.csv");
  }

  @Test
  void aGivenFormatOverridesTheExtension() throws IOException {
    Path shard = Files.move(parquetOf("a"), directory.resolve("shard.csv"));

    assertThat(
            count(spec(shard).with(Input.COLUMN, "word").with(Input.FORMAT, Input.Format.Parquet)))
        .isEqualTo("a\t1\n");
  }

  @Test
  void withoutAColumnCsvIsTextAndParquetListsItsColumns() throws IOException {
    Path parquet = Files.move(parquetOf("a"), directory.resolve("a.parquet"));

    assertThat(count(spec(Files.writeString(directory.resolve("a.csv"), "x,y\n"))))
        .isEqualTo("x,y\t1\n");
    assertThatThrownBy(() -> count(spec(parquet)))
        .hasMessageContainingAll("is Parquet", "--column", "word, count");
  }

  @Test
  void theColumnsOfACsvFileAreNotTestedAsIfSpacesSeparatedThem() throws IOException {
    CountSpec spec = spec(Files.writeString(directory.resolve("a.csv"), "id,team\n1,web\n"));
    CountSpec byColumn = spec.with(Input.WHERE, List.of("2=web"));

    assertThatThrownBy(() -> count(byColumn)).hasMessageContainingAll("is CSV", "--column");
    assertThat(count(byColumn.with(Input.COLUMN_SEPARATOR, ","))).isEqualTo("1,web\t1\n");
    assertThat(count(spec.with(Input.WHERE, List.of("~web")))).isEqualTo("1,web\t1\n");
  }

  @Test
  void quotesThatJoinWholeLinesOfTsvAreRefusedUntilTheFormatSaysWhatTheyMean() throws IOException {
    Path file = Files.writeString(directory.resolve("a.tsv"), "1\t\"a\n2\tb\n3\tc\"\n");
    CountSpec spec = spec(file).with(Input.COLUMN, "2");

    assertThatThrownBy(() -> count(spec))
        .hasMessageContainingAll("line 1 of", "line 3", "--input-format");
    assertThat(count(spec.with(Input.FORMAT, Input.Format.Csv)))
        .isEqualTo("2\t1\n3\t1\na\t1\nb\t1\nc\t1\n");
    assertThat(count(spec.with(Input.FORMAT, Input.Format.Text).with(Input.COLUMN_SEPARATOR, "\t")))
        .isEqualTo("\"a\t1\nb\t1\nc\"\t1\n");
  }

  @Test
  void aCompressionThatParquetLacksIsRefusedBeforeAnyInputIsLookedAt() {
    CountSpec spec =
        spec(directory.resolve("missing"))
            .with(Output.FORMAT, Output.Format.Parquet)
            .with(Output.COMPRESSION, Compression.Bzip2);

    assertThatThrownBy(() -> run(spec)).hasMessageContaining("Parquet has no Bzip2");
  }

  private Path parquetOf(String text) throws IOException {
    run(
        spec(Files.writeString(directory.resolve("words"), text))
            .with(Output.FORMAT, Output.Format.Parquet));
    return directory.resolve("out/part-r-00000.parquet");
  }

  private CountSpec spec(Path input) {
    return CountSpec.of(List.of(input.toString()), directory.resolve("out").toString());
  }

  private String count(CountSpec spec) throws IOException {
    Path output = Files.createTempDirectory(directory, "run").resolve("out");
    run(spec.with(Output.PATH, output.toString()));
    return NaiveCounter.readParts(output).get("part-r-00000");
  }

  private static void run(CountSpec spec) throws IOException {
    new LocalJob(JobContexts.create(spec, Runs.COMMAND, Resources.fit(2, null), Progress.NONE))
        .toDirectory();
  }
}
