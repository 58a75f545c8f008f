package io.wordmill.operator.wordcount;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.wordmill.crds.WordCountJobSpec;
import io.wordmill.operator.decide.Scene;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpecHashTest {
  private static final String MOSTLY_DEFAULTS =
      "{hadoop: {kerberos: {principal: etl, secretName: etl}}, volume: {claimName: corpora}}";
  private static final String NO_DEFAULTS =
      """
      input: {paths: [a, é], encoding: GBK, onMalformed: Replace, jsonField: text, recordDelimiter: ;}
      tokenizer: {type: Delimited, delimiter: /, fields: 3, skipFields: 1, pattern: p, mapperJar: j,
        mapperClass: C, lowercase: true, normalize: NFC, stopWords: stop, ngrams: 2}
      output: {path: out, overwrite: true, minCount: 2, top: 5, format: Csv, compression: Gzip, separator: x}
      map: {splitSize: 64Mi}
      reduce: {partitions: 4}
      hadoop: {configMap: site, properties: {b: '1', a/b: ''}, user: ann,
        kerberos: {principal: etl, secretName: etl, key: own}}
      volume: {claimName: corpora, mountPath: /mnt}
      """;

  /** Clusters hold these digests. If one changes, an upgrade starts their running jobs over. */
  @Test
  void theDigestsOfTheFirstReleaseStand() {
    assertThat(SpecHash.of(spec("{}"))).isEqualTo("28c202e89938");
    assertThat(SpecHash.of(spec(MOSTLY_DEFAULTS))).isEqualTo("bbfb0928db8d");
    assertThat(SpecHash.of(spec(NO_DEFAULTS))).isEqualTo("5b6f9f74a152");
  }

  @Test
  void excludeCountsOnlyOnceItNamesSomething() {
    String input = "input: {paths: ['hdfs://nn/in'], exclude: %s}";

    assertThat(SpecHash.of(spec(input.formatted("[]")))).isEqualTo("28c202e89938");
    assertThat(SpecHash.of(spec(input.formatted("['*.log']")))).isNotEqualTo("28c202e89938");
  }

  @ParameterizedTest
  @ValueSource(strings = {"/input", "/tokenizer", "/output", "/hadoop/kerberos", "/volume"})
  void aFieldOfALaterReleaseCountsOnlyOnceItLeavesItsDefault(String parent) {
    WordCountJobSpec stored = spec(MOSTLY_DEFAULTS);
    JsonNode defaults = SpecHash.DEFAULTS.deepCopy();
    JsonNode upgraded = SpecHash.tree(stored);
    defaults.withObject(parent).put("mode", "Plain");

    upgraded.withObject(parent).put("mode", "Plain");
    assertThat(SpecHash.of(upgraded, defaults)).isEqualTo(SpecHash.of(stored));

    upgraded.withObject(parent).put("mode", "Fancy");
    assertThat(SpecHash.of(upgraded, defaults)).isNotEqualTo(SpecHash.of(stored));
  }

  private static WordCountJobSpec spec(String yaml) {
    return new Scene().edit(yaml).spec();
  }
}
