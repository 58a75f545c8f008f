package io.wordmill.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JobFileTest {
  private static final String HEAD =
      "apiVersion: wordmill.io/v1alpha1\nkind: WordCountJob\nmetadata: {name: books}\n";

  @TempDir Path directory;
  private Path input;

  @BeforeEach
  void writeInput() throws IOException {
    input = Files.writeString(directory.resolve("in.txt"), "A,b c,a\n");
  }

  @Test
  void theFileSaysWhatToCountAndWhere() throws IOException {
    Path out = directory.resolve("out");
    Path job =
        job(
            """
            spec:
              input: {paths: ["%s"]}
              tokenizer: {type: Delimited, delimiter: ",", lowercase: true}
              output: {path: "%s"}
              map: {splitSize: 1024, resources: &small {limits: {cpu: 1}}}
              reduce: {resources: *small}
            """
                .formatted(input, out));

    assertThat(Ran.piped("count", "-f", job).results()).isEmpty();
    assertThat(out.resolve("part-r-00000")).hasContent("a\t2\nb c\t1\n");
  }

  @Test
  void flagsOverrideTheFileAndLeaveTheRest() throws IOException {
    Path job =
        job(
            """
            spec:
              input: {paths: [elsewhere]}
              tokenizer: {type: Delimited, delimiter: ",", lowercase: true}
              output: {path: nowhere}
            """);

    assertThat(Ran.piped("count", "-f", job, input, "-o", "-", "--tokenizer=whitespace").results())
        .isEqualTo("a,b\t1\nc,a\t1\n");
    assertThat(Ran.piped("count", "-f", job, input, "-o", "-", "--lowercase=false").results())
        .isEqualTo("A\t1\na\t1\nb c\t1\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aFileSavedOnWindowsAmongOtherResourcesIsRead(String charset) throws IOException {
    String text = "\ufeffkind: ConfigMap\n---\n" + HEAD + "spec:\n  output: {top: 1}\n---\n";
    Path job = directory.resolve("job.yaml");
    Files.writeString(job, text.replace("\n", "\r\n"), Charset.forName(charset));

    assertThat(Ran.piped("count", "-f", job, input).results()).isEqualTo("A,b\t1\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          spec: {tokenizer: {lowerCase: true}}  | unknown field spec.tokenizer.lowerCase
          specs: {}                             | unknown field specs
          spec: {tokenizer: {type: words}}      | spec.tokenizer.type must be one of [Whitespace,
          spec: {input: {paths: books}}         | spec.input.paths must be a list
          spec: {input: {paths: [a, null]}}     | spec.input.paths[1]
          spec: {output: {top: 1.5}}            | spec.output.top must be a whole number
          spec: {output: {top: 99999999999}}    | spec.output.top
          spec: {output: {overwrite: "no"}}     | spec.output.overwrite must be true or false
          spec: {tokenizer: {delimiter: 0x01}}  | spec.tokenizer.delimiter must be text
          spec: {output: {top: 1, top: 2}}      | line 4: found duplicate key top
          spec: {output: [}                     | line 4
          status: {}                            | spec is missing
          """)
  void aMistakeIsNamedByItsField(String text, String message) throws IOException {
    assertThat(Ran.piped("count", "-f", job(text), input).complaint(2))
        .contains("job.yaml: ", message);
  }

  @Test
  void aFileThatIsNoJobIsRefused() {
    assertThat(Ran.piped("count", "-f", input).complaint(2)).contains("kind: WordCountJob");
    assertThat(Ran.piped("count", "-f", directory.resolve("no")).complaint(2))
        .contains("no such file");
  }

  @Test
  void aDryRunPrintsOnlyWhatWasSet() {
    Ran ran =
        Ran.piped(
            (Object[])
                ("submit hdfs://nn/books -o hdfs://nn/Top_Words/ --dry-run -n etl --top 5 --tab"
                        + " --partitions 3 --split-size 1Ki --parallelism 2 -D dfs.replication=2")
                    .split(" "));

    assertThat(ran.results())
        .isEqualTo(
            """
            apiVersion: wordmill.io/v1alpha1
            kind: WordCountJob
            metadata:
              name: top-words
              namespace: etl
            spec:
              input:
                paths:
                  - hdfs://nn/books
              tokenizer:
                type: Delimited
                delimiter: "\\t"
              output:
                path: hdfs://nn/Top_Words/
                top: 5
              map:
                splitSize: "1024"
                parallelism: 2
              reduce:
                partitions: 3
                parallelism: 2
              hadoop:
                properties:
                  dfs.replication: "2"
            """);
  }

  @ParameterizedTest
  @ValueSource(strings = {"y", "0x1", "null", " ", "#", "q:", "\033", "中", "\\", "'\""})
  void aDryRunsYamlCountsAsItsFlagsDo(String delimiter) throws IOException {
    Files.writeString(input, "A" + delimiter + "B");
    String yaml =
        Ran.piped("submit", input, "-o", "x", "--delimiter", delimiter, "--dry-run").results();
    Path job = Files.writeString(directory.resolve("job.yaml"), yaml);

    assertThat(yaml).contains("delimiter: \"");
    assertThat(Ran.piped("count", "-f", job, "-o", "-").results()).isEqualTo("A\t1\nB\t1\n");
  }

  private Path job(String text) throws IOException {
    return Files.writeString(directory.resolve("job.yaml"), HEAD + text);
  }
}
