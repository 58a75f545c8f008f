package io.wordmill.hadoop.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.wordmill.spec.Compression;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Input;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Output;
import io.wordmill.spec.Sizing;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.util.ConfigUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class JobPropertiesTest {
  @Test
  void honouredPropertiesBecomeFields() {
    CountSpec spec =
        apply(
            Map.of(
                "mapred.reduce.tasks", " 3 ",
                "mapreduce.input.fileinputformat.split.maxsize", "1000",
                "mapreduce.output.fileoutputformat.compress", "TRUE",
                "mapreduce.output.textoutputformat.separator", ", ",
                "textinputformat.record.delimiter", "||"));

    assertThat(spec.getOrNull(Sizing.PARTITIONS)).isEqualTo(3);
    assertThat(spec.getOrNull(Sizing.SPLIT_SIZE)).isEqualTo(1000);
    assertThat(spec.get(Output.COMPRESSION)).isEqualTo(Compression.Deflate);
    assertThat(spec.getOrNull(Output.SEPARATOR)).isEqualTo(", ");
    assertThat(spec.getOrNull(Input.RECORD_DELIMITER)).isEqualTo("||");
    assertThat(JobProperties.apply(spec)).isEqualTo(spec);
  }

  @Test
  void theMinimumSplitSizeOutranksTheMaximum() {
    assertThat(
            apply(Map.of("mapred.min.split.size", "900", "mapred.max.split.size", "10"))
                .get(Sizing.SPLIT_SIZE))
        .isEqualTo(900);
  }

  @Test
  void aMappersSplitIsABlockWithinTheLimitsUnlessTheFieldIsSet() {
    CountSpec limited = apply(Map.of("mapred.max.split.size", "1000"));
    CountSpec field = limited.with(Sizing.SPLIT_SIZE, 1000L).withHadoopProperties(Map.of());

    assertThat(JobProperties.splitSize(limited, 500)).isEqualTo(500);
    assertThat(JobProperties.splitSize(limited, 5000)).isEqualTo(1000);
    assertThat(JobProperties.splitSize(field, 500)).isEqualTo(1000);
  }

  @Test
  void aCodecAloneCompressesNothing() {
    assertThat(
            apply(Map.of("mapred.output.compression.codec", "com.example.Lzo"))
                .valuesOf(Output.GROUP)
                .values())
        .isEmpty();
  }

  @Test
  void allOfHadoopsDefaultsTogetherAreHarmless() {
    Map<String, String> defaults = new HashMap<>();
    new JobConf().forEach(property -> defaults.put(property.getKey(), property.getValue()));

    CountSpec spec = apply(defaults);

    assertThat(defaults).hasSizeGreaterThan(500);
    assertThat(spec.getOrNull(Sizing.PARTITIONS)).isEqualTo(1);
    assertThat(spec.getOrNull(Sizing.SPLIT_SIZE)).isNull();
    assertThat(spec.valuesOf(Output.GROUP).values()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "mapreduce.job.reduces, 0, at least 1",
    "mapreduce.job.reduces, two, whole number",
    "mapreduce.job.reduces, ${n}, variable",
    "mapreduce.output.fileoutputformat.compress, yes, true or false",
    "mapreduce.job.partitioner.class, com.example.ByLetter, would change the result",
    "mapreduce.input.linerecordreader.line.maxlength, 80, would change the result",
    "mapreduce.output.basename, counts, would change the result",
    "mapreduce.input.fileinputformat.input.dir.nonrecursive.ignore.subdirs, true, subdirectories"
  })
  void whatCannotBeHonouredIsRefusedByName(String name, String value, String fault) {
    assertThatThrownBy(() -> apply(Map.of(name, value)))
        .isInstanceOf(JobException.class)
        .hasMessageContainingAll(name, fault);
  }

  @Test
  void aPropertyMayNotContradictItsField() {
    CountSpec spec = spec(2, Map.of("mapreduce.job.reduces", "3"));

    assertThatThrownBy(() -> JobProperties.apply(spec))
        .hasMessageContainingAll("mapreduce.job.reduces", "reduce.partitions", "disagree");
  }

  @Test
  void everyOldNameMeansTheSameToHadoop() {
    ConfigUtil.loadResources();
    List<Property> known =
        Stream.of(
                JobProperties.HONOURED.stream(),
                RefusedProperties.RULES.stream().map(RefusedProperties.Rule::property),
                Stream.of(RefusedProperties.RECURSIVE))
            .flatMap(properties -> properties)
            .toList();
    assertThat(known)
        .allSatisfy(
            property -> {
              Configuration hadoop = new Configuration(false);
              hadoop.set(property.names().getLast(), "x");
              assertThat(hadoop.get(property.name())).isEqualTo("x");
            });
  }

  private static CountSpec apply(Map<String, String> properties) {
    return JobProperties.apply(spec(null, properties));
  }

  private static CountSpec spec(Integer partitions, Map<String, String> properties) {
    return CountSpec.of(List.of("in"), null)
        .with(Sizing.PARTITIONS, partitions)
        .withHadoopProperties(properties);
  }
}
