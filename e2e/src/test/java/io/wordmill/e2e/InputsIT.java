package io.wordmill.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.crds.Condition;
import io.wordmill.e2e.harness.CountJob;
import io.wordmill.e2e.harness.OnCluster;
import io.wordmill.e2e.harness.Sandbox;
import io.wordmill.engine.codec.Codecs;
import io.wordmill.spec.Compression;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/**
 * The worker's image has what each kind of input needs: codecs, charsets, ICU and class loading.
 */
@OnCluster
final class InputsIT {
  private static final Path PEOPLE = Path.of("examples/skills/input/people.tsv");

  private static final String SKILLS =
      """
      go\t1
      java\t3
      kubernetes\t1
      map reduce\t1
      python\t3
      r\t1
      scala\t1
      sql\t3
      数据分析\t2
      """;

  @Test
  void countsTheTabFieldExampleAndReportsSkippedLines(Sandbox sandbox) throws IOException {
    CountJob job = sandbox.job("skills").file("in/people.tsv", Files.readAllBytes(PEOPLE));
    job.with("tokenizer: {type: Delimited, delimiter: \"\\t\", fields: 5, skipFields: 1}");

    job.apply().awaitCondition(Condition.COMPLETE);

    assertThat(job.parts()).containsExactly(SKILLS);
    assertThat(job.status().counters()).containsEntry("skippedLines", 2L);
  }

  @Test
  void theStatusCountsWhatWasLeftOut(Sandbox sandbox) {
    CountJob job =
        sandbox
            .job("left-out")
            .file("in/a.jsonl", "{\"text\": \"the mill\"}\n{\"text\": [{}]}\n".getBytes(UTF_8))
            .file("in/_notes.jsonl", "{\"text\": \"skipped\"}\n".getBytes(UTF_8))
            .file("stop", "the\n".getBytes(UTF_8));
    job.with("{input: {jsonField: text}, tokenizer: {stopWords: '" + job.uri() + "/stop'}}");

    job.apply().awaitCondition(Condition.COMPLETE);

    assertThat(job.parts()).containsExactly("mill\t1\n");
    assertThat(job.status().firstSkippedFile()).endsWith("/in/_notes.jsonl");
    assertThat(job.status().counters())
        .containsEntry("skippedFiles", 1L)
        .containsEntry("skippedValues", 1L)
        .containsEntry("stopWords", 1L);
  }

  @Test
  void runsAMapperFromAJarOnHdfs(Sandbox sandbox) throws IOException {
    CountJob job = sandbox.job("mapper").file("in/people.tsv", Files.readAllBytes(PEOPLE));
    job.file("skills.jar", Files.readAllBytes(Path.of("examples/target/wordmill-examples.jar")));
    job.with(
        """
        tokenizer:
          type: Mapper
          mapperJar: %s/skills.jar
          mapperClass: io.wordmill.examples.Skills.SkillMapper
        """
            .formatted(job.uri()));

    job.apply().awaitCondition(Condition.COMPLETE);

    assertThat(job.parts()).containsExactly(SKILLS);
  }

  @Test
  void readsEveryCompressionInALegacyCharset(Sandbox sandbox) throws IOException {
    CountJob job = sandbox.job("compressed").with("input: {encoding: GBK}");
    for (Compression format : Compression.values()) {
      job.file(
          "in/a" + format.extension(),
          compress(format, "磨坊 mill 磨坊\n".getBytes(Charset.forName("GBK"))));
    }

    job.apply().awaitCondition(Condition.COMPLETE);

    int files = Compression.values().length;
    assertThat(job.parts()).containsExactly("mill\t" + files + "\n磨坊\t" + 2 * files + "\n");
  }

  @Test
  void findsTheTopBigramsOfCompressedJsonLinesAcrossPartitions(Sandbox sandbox) throws IOException {
    String english =
        """
        {"id": "not counted", "text": "The mill turns. The MILL, the mill turns!"}
        {"text": "a rare pair"}
        """;
    String chinese = "{\"text\": \"中国北京\"}\n".repeat(4);
    CountJob job =
        sandbox
            .job("bigrams")
            .file("in/a.jsonl.gz", compress(Compression.Gzip, english.getBytes(UTF_8)))
            .file("in/b.jsonl.zst", compress(Compression.Zstd, chinese.getBytes(UTF_8)))
            .with(
                """
                input: {jsonField: text}
                tokenizer: {type: Words, lowercase: true, ngrams: 2}
                output: {top: 3}
                map: {splitSize: "32"}
                reduce: {partitions: 2}
                """);

    job.apply().awaitCondition(Condition.COMPLETE);

    assertThat(job.status().map().total()).isEqualTo(2);
    assertThat(job.parts()).hasSize(2);
    assertThat(job.parts().stream().flatMap(String::lines))
        .containsExactlyInAnyOrder("中国 北京\t4", "the mill\t3", "mill turns\t2");
  }

  private static byte[] compress(Compression format, byte[] content) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = Codecs.compressing(format, bytes)) {
      out.write(content);
    }
    return bytes.toByteArray();
  }
}
