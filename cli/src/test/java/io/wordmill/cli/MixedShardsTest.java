package io.wordmill.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A directory of tables in which not every file is like the others. */
class MixedShardsTest {
  @TempDir Path shards;

  @Test
  void textBesideTablesIsSkippedAndNamed() throws IOException {
    write("a.csv", "id,text\n1,red fox\n");
    Path rotated = write("b.csv.1", "id,text\n2,hen\n");
    write("notes.md", "# Data\n\nSome words.\n");
    write("empty", "");

    Ran ran = Ran.piped("count", shards, rotated, "--column=text", "--tokenizer=whole");

    assertThat(ran.results()).isEqualTo("red fox\t1\n");
    assertThat(ran.err()).contains("Skipped files: 2, such as " + rotated.toRealPath());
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
    Path text = Files.writeString(work.resolve("text"), "owl\n");
    Ran.piped("count", text, "--format=parquet", "-o", work.resolve("out")).results();
    try (var parts = Files.newDirectoryStream(work.resolve("out"), "part-*")) {
      Files.copy(parts.iterator().next(), shards.resolve("c.parquet"));
    }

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

  private Path write(String name, String text) throws IOException {
    return Files.writeString(shards.resolve(name), text);
  }
}
