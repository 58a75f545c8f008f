package io.wordmill.crds;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Holds the checked-in files equal to the types. {@code make generate} rewrites them. */
class GeneratedFilesTest {
  private static final ObjectNode CRD = CrdSchema.wordCountJob();
  private static final ObjectNode PROGRAM_CRD = CrdSchema.mapReduceJob();

  @Test
  void theCrdsMatchTheTypes() throws IOException {
    assertCurrent("manifests/base/crd.yaml", yaml(CRD));
    assertCurrent("manifests/base/mapreduce-crd.yaml", yaml(PROGRAM_CRD));
  }

  private static String yaml(ObjectNode crd) throws IOException {
    String yaml =
        YAMLMapper.builder()
            .enable(YAMLGenerator.Feature.MINIMIZE_QUOTES)
            .disable(
                YAMLGenerator.Feature.WRITE_DOC_START_MARKER, YAMLGenerator.Feature.SPLIT_LINES)
            .build()
            .writeValueAsString(crd);
    return "# Generated from the types in crds/ by `make generate`. Do not edit.\n" + yaml;
  }

  @Test
  void theFieldReferenceMatchesTheCrd() throws IOException {
    assertCurrent("docs/fields.md", FieldReference.ofWordCountJob(CRD));
    assertCurrent("docs/mapreducejob-fields.md", FieldReference.ofMapReduceJob(PROGRAM_CRD));
  }

  @Test
  void theCrdFitsInTheAnnotationOfAClientSideApply() {
    assertThat(List.of(CRD, PROGRAM_CRD)).allMatch(crd -> crd.toString().length() < 256 * 1024 / 2);
  }

  private static void assertCurrent(String name, String content) throws IOException {
    Path file = Path.of("..", name);
    if (Boolean.getBoolean("wordmill.generate")) {
      Files.writeString(file, content);
    }
    assertThat(file).as("%s is out of date: run `make generate`", name).hasContent(content);
  }
}
