package io.wordmill.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A directory of tables in which not every file is like the others. */
class MixedShardsTest {
  @TempDir Path shards;

  @Test
  void notesBesideTablesAreSkippedAndNamed() throws IOException {
    write("a.csv", "id,text\n1,red fox\n");
    Path license = write("LICENSE", "Free to use.\n");
    write("notes.md", "# Data\n\nSome words.\n");
    write("empty", "");

    Ran ran = Ran.piped("count", shards, license, "--column=text", "--tokenizer=whole");

    assertThat(ran.results()).isEqualTo("red fox\t1\n");
    assertThat(ran.err()).contains("Skipped files: 2, such as " + license.toRealPath());
  }

  @ParameterizedTest
  @ValueSource(strings = {"readme", "LICENSE-MIT", "COPYING.LESSER", "SHA256SUMS", "CITATION.cff"})
  void aNoteIsKnownByItsName(String name) throws IOException {
    write("a.csv", "id,text\n1,fox\n");
    write(name, "Some words.\n");

    assertThat(Ran.piped("count", shards, "--column=text").results()).isEqualTo("fox\t1\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "b.csv.1",
        "000000_0",
        "b.jsonl",
        "part-0001.txt",
        "notices.csv.1",
        "notice.csv.1",
        "license_0001",
        "daily_sums"
      })
  void aFileThatMayBeATableIsRefused(String name) throws IOException {
    write("README.md", "# Data\n");
    write("a.csv", "id,text\n1,red fox\n");
    write(name, "id,text\n2,hen\n");

    assertThat(Ran.piped("count", shards, "--column=text", "--on-malformed=skip").complaint(1))
        .contains(name + " is read as text", "--input-format", "--exclude");
  }

  @Test
  void parquetWithoutItsExtensionIsNamed(@TempDir Path work) throws IOException {
    write("a.csv", "word\nfox\n");
    copyParquetOfWords(work, "000000_0");

    assertThat(Ran.piped("count", shards, "--column=word").complaint(1))
        .contains("000000_0 is Parquet data");
  }

  @Test
  void aFileOfAnotherFormatCanBeExcluded() throws IOException {
    write("README.md", "# Data, and more\n");

    for (String format :
        new String[] {
          "--column=text --input-format=parquet", "--input-format=warc", "--json-field=text"
        }) {
      assertThat(Ran.piped((Object[]) ("count " + shards + " " + format).split(" ")).complaint(1))
          .contains("README.md", "leave it out with", "--exclude");
    }

    Ran asCsv = Ran.piped("count", shards, "--column=text", "--input-format=csv");
    assertThat(asCsv.code()).isOne();
    assertThat(asCsv.err()).contains("README.md", "leave the file out with", "--exclude");
  }

  @Test
  void aHeaderThatMayBeDataIsListedApartFromTheMessage() throws IOException {
    write("a.csv", "kind,body\ntext,Dear Ann\nlink,b\n");

    Ran ran = Ran.piped("count", shards, "--column=text", "--where=lang=en");

    assertThat(ran.code()).isOne();
    assertThat(ran.err().lines()).endsWith("Their fields include Dear Ann, text");
  }

  @Test
  void aNamedColumnOfTextAloneIsRefused() throws IOException {
    write("a.log", "id text\n");

    assertThat(Ran.piped("count", shards, "--column=text").complaint(1))
        .contains("a.log is read as text", "--input-format");
  }

  @Test
  void eachFileWithoutATestedColumnIsReportedOnce(@TempDir Path work) throws IOException {
    write("a.csv", "word,lang\nfox,en\nFuchs,de\n");
    write("b.csv", "word,language\nhen,en\n");
    copyParquetOfWords(work, "c.parquet");

    Ran ran = Ran.piped("count", shards, "--column=word", "--where=lang=en", "--split-size=50");

    assertThat(ran.results()).isEqualTo("fox\t1\n");
    assertThat(ran.err()).contains("Files without a column to test or group by: 2");
  }

  @Test
  void theCommandShowsTheFirstRowOfATableWithoutTheColumn() throws IOException {
    write("a.csv", "id,body\n1,fox\n");

    Ran ran = Ran.piped("count", shards, "--column=text");

    assertThat(ran.code()).isOne();
    assertThat(ran.err()).contains("a.csv has no column text", "\nIts first row has id, body");
  }

  private void copyParquetOfWords(Path work, String name) throws IOException {
    Path text = Files.writeString(work.resolve("text"), "owl\n");
    Ran.piped("count", text, "--format=parquet", "-o", work.resolve("out")).results();
    try (var parts = Files.newDirectoryStream(work.resolve("out"), "part-*")) {
      Files.copy(parts.iterator().next(), shards.resolve(name));
    }
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(shards.resolve(name), text);
  }
}
