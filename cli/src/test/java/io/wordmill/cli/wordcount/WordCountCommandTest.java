package io.wordmill.cli.wordcount;

import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.cli.Ran;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class WordCountCommandTest {
  @TempDir Path directory;
  private Path input;
  private Path output;

  @BeforeEach
  void makeInput() throws IOException {
    input = Files.writeString(directory.resolve("in"), "b a b\n\nc");
    output = directory.resolve("out");
  }

  @Test
  void oneReducerWritesTheCountsAndTheLogReadsAsHadoops() throws IOException {
    Path more = Files.writeString(directory.resolve("more"), "c\n");

    Ran ran = Ran.piped("wordcount", input, "file:" + more, output);

    assertThat(ran.results()).isEmpty();
    assertThat(output.resolve("part-r-00000")).content().isEqualTo("a\t1\nb\t2\nc\t2\n");
    assertThat(output.resolve("part-r-00001")).doesNotExist();
    assertThat(ran.err())
        .containsSubsequence(
            " INFO mapreduce.Job:  map 0% reduce 0%\n",
            " map 100% reduce 100%\n",
            "completed successfully\n",
            "\t\tMap input records=4\n",
            "\t\tMap output records=5\n",
            "\t\tReduce input groups=3\n",
            "\t\tReduce output records=3\n",
            "\t\tBytes Read=10\n",
            "\t\tBytes Written=12\n");
  }

  @Test
  void filesAreChosenAsHadoopChoosesThem() throws IOException {
    Path hidden = Files.createDirectory(directory.resolve("hidden"));
    Files.writeString(hidden.resolve("_only"), "a");
    Path again = directory.resolve("again");

    Ran.piped("wordcount", hidden, directory.resolve("empty")).results();
    Ran.piped("wordcount", input, output).results();
    Ran.piped("wordcount", output, again).results();

    assertThat(directory.resolve("empty/part-r-00000")).isEmptyFile();
    assertThat(again.resolve("part-r-00000")).content().isEqualTo("1\t2\n2\t1\na\t1\nb\t1\nc\t1\n");
  }

  @Test
  void tooFewPathsGiveHadoopsUsage() {
    assertThat(Ran.piped("wordcount", "-D", "a=b", input).complaint(2))
        .isEqualTo("Usage: wordcount <in> [<in>...] <out>\n");
  }

  @Test
  void aMissingInputOrAnExistingOutputExitsWith255() throws IOException {
    assertThat(Ran.piped("wordcount", directory.resolve("nowhere"), output).complaint(255))
        .contains("nowhere");
    Files.createDirectory(output);
    assertThat(Ran.piped("wordcount", input, output).complaint(255)).contains(output.toString());
  }

  @Test
  void aJobThatFailsExitsWith1() throws IOException {
    Path damaged = Files.writeString(directory.resolve("a.gz"), "plain");

    assertThat(Ran.piped("wordcount", damaged, output).complaint(1)).contains("a.gz");
  }

  @Test
  void aPropertyOnTheCommandLineOutranksAFileUnderEitherName() throws IOException {
    Path conf =
        Files.writeString(
            directory.resolve("job.xml"),
            """
            <configuration>
              <property><name>mapreduce.job.reduces</name><value>7</value></property>
              <property><name>mapred.output.compress</name><value>true</value></property>
              <property><name>mapred.output.compression.codec</name><value>${gzip}</value></property>
              <property><name>mapreduce.map.memory.mb</name><value>4096</value></property>
            </configuration>
            """);

    var _ =
        Ran.piped(
                "wordcount",
                "-D",
                "mapred.reduce.tasks=1",
                "-Dgzip=org.apache.hadoop.io.compress.GzipCodec",
                "-Dmapreduce.output.textoutputformat.separator==",
                "-conf",
                conf,
                input,
                output)
            .results();

    try (InputStream part = Files.newInputStream(output.resolve("part-r-00000.gz"))) {
      assertThat(new GZIPInputStream(part)).hasContent("a=1\nb=2\nc=1\n");
    }
    assertThat(output.resolve("part-r-00001.gz")).doesNotExist();
  }

  @Test
  void aPropertyThatWouldChangeTheResultIsRefused() {
    assertThat(Ran.piped("wordcount", "-Dmapreduce.output.basename=w", input, output).complaint(2))
        .contains("mapreduce.output.basename");
    assertThat(output).doesNotExist();
  }
}
