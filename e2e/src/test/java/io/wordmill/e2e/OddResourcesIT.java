package io.wordmill.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.crds.Condition;
import io.wordmill.e2e.harness.Command;
import io.wordmill.e2e.harness.CountJob;
import io.wordmill.e2e.harness.OnCluster;
import io.wordmill.e2e.harness.Sandbox;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Whatever the API server accepts, the operator copes with. */
@OnCluster
final class OddResourcesIT {
  private static final List<String> NUMBERS =
      List.of(
          "retries: %s",
          "activeDeadlineSeconds: %s",
          "stallSeconds: %s",
          "retentionSeconds: %s",
          "output: {minCount: %s}",
          "output: {top: %s}",
          "tokenizer: {ngrams: %s}",
          "tokenizer: {type: Delimited, delimiter: ' ', fields: %s}",
          "tokenizer: {type: Delimited, delimiter: ' ', skipFields: %s}",
          "map: {splitSize: '%s'}",
          "map: {parallelism: %s}",
          "map: {resources: {requests: {cpu: '%s'}}}",
          "map: {resources: {limits: {memory: '%s'}}}",
          "reduce: {partitions: %s}",
          "reduce: {parallelism: %s}",
          "reduce: {resources: {limits: {ephemeral-storage: '%s'}}}");

  @Test
  void longAndDottedNamesRunSideBySide(Sandbox sandbox) {
    List<CountJob> jobs =
        Stream.of("n".repeat(63), "n".repeat(253), "2027.01." + "n".repeat(54) + ".books")
            .map(name -> sandbox.job(name).sized(1, 1).apply())
            .toList();

    jobs.forEach(CountJob::awaitExactOutput);
  }

  @Test
  void numbersOutOfRangeAreRefusedAtApply(Sandbox sandbox) {
    for (String field : NUMBERS) {
      for (String number : List.of("-1", String.valueOf(Long.MAX_VALUE))) {
        String yaml = field.formatted(number);
        Command apply = sandbox.apply(sandbox.job("extreme").with(yaml).manifest());
        assertThat(apply.exitCode()).as(yaml).isNotZero();
        assertThat(apply.err()).as(yaml).contains("spec." + field.split(":", 2)[0]);
      }
    }
  }

  @Test
  void theLargestNumbersThatAreAcceptedRun(Sandbox sandbox) {
    CountJob job = sandbox.job("largest").sized(1, 1);
    job.with(
        """
        retries: 1000
        activeDeadlineSeconds: 315360000
        stallSeconds: 315360000
        retentionSeconds: 315360000
        output: {top: 10000000}
        map: {splitSize: "999999999999999999", parallelism: 10000, resources: {limits: {memory: 999999Ti}}}
        reduce: {parallelism: 10000}
        """);

    job.apply().awaitExactOutput();
  }

  @Test
  void badResourcesSayWhatIsWrongAndStopNoOther(Sandbox sandbox) {
    CountJob badLabel = sandbox.job("bad-label").with("pod: {labels: {'no spaces': x}}").apply();
    CountJob badCharset = sandbox.job("bad-charset").with("input: {encoding: runic}").apply();
    CountJob tooLarge = sandbox.job("too-large");
    tooLarge.with("map: {resources: {requests: {cpu: '9999999'}}}").apply();

    sandbox.job("good").sized(1, 1).apply().awaitExactOutput();

    assertThat(badLabel.awaitBlocked("JobRefused").message()).contains("no spaces");
    assertThat(badCharset.awaitCondition(Condition.FAILED).message()).contains("runic");
    assertThat(tooLarge.awaitBlocked("Unschedulable").message()).contains("Insufficient cpu");
  }
}
