package io.wordmill.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.e2e.harness.Cluster;
import io.wordmill.e2e.harness.Command;
import io.wordmill.e2e.harness.OnCluster;
import io.wordmill.e2e.harness.Sandbox;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the API server refuses by the CRD alone, with no webhook. */
@OnCluster
final class ValidationIT {
  @Test
  void anEditToWhatIsCountedIsRefusedWithoutANewRunId(Sandbox sandbox) {
    sandbox.job("fixed").with("suspend: true").apply();

    for (String edit :
        List.of(
            "input: {paths: [other]}",
            "tokenizer: {lowercase: true}",
            "output: {top: 5}",
            "map: {splitSize: 1Mi}",
            "map: {splitSize: null}",
            "reduce: {partitions: 2}",
            "hadoop: {properties: {fs.defaultFS: other}}",
            "volume: {claimName: other}")) {
      assertThat(tryPatch(sandbox, "spec: {" + edit + "}").err()).as(edit).contains("change runId");
      tryPatch(sandbox, "spec: {runId: b, " + edit + "}").succeeded();
    }
    tryPatch(
            sandbox,
            "spec: {suspend: false, retries: 0, map: {parallelism: 2}, pod: {labels: {a: b}}}")
        .succeeded();
  }

  @Test
  void aSpecCannotSetAnImageACommandAHostPathOrAPrivilege(Sandbox sandbox) {
    assertRefused(sandbox, "pod: {image: mine}", "unknown field");
    assertRefused(sandbox, "map: {pod: {containers: [{command: [sh]}]}}", "unknown field");
    assertRefused(sandbox, "pod: {securityContext: {runAsUser: 0}}", "unknown field");
    assertRefused(sandbox, "volume: {claimName: a, hostPath: {path: /}}", "unknown field");
    assertRefused(sandbox, "volume: {claimName: a, mountPath: /opt/wordmill}", "mountPath");
    assertRefused(sandbox, "volume: {claimName: a, mountPath: /data/../opt}", "mountPath");
    assertRefused(sandbox, "pod: {priorityClassName: system-node-critical}", "cluster's own pods");
    assertRefused(sandbox, "pod: {labels: {wordmill.io/run: other}}", "reserved");
    assertRefused(
        sandbox,
        "reduce: {pod: {annotations: {container.apparmor.security.beta.kubernetes.io/worker: unconfined}}}",
        "reserved");
  }

  @Test
  void optionsThatContradictEachOtherAreRefused(Sandbox sandbox) {
    assertRefused(sandbox, "tokenizer: {type: Delimited}", "needs delimiter");
    assertRefused(sandbox, "tokenizer: {pattern: x}", "Regex tokenizer");
    assertRefused(
        sandbox,
        "tokenizer: {type: Delimited, delimiter: x, fields: 2, skipFields: 2}",
        "less than fields");
    assertRefused(sandbox, "output: {format: Csv, separator: x}", "Tsv");
    assertRefused(
        sandbox, "hadoop: {user: a, kerberos: {principal: b, secretName: c}}", "not both");
    assertRefused(
        sandbox, "map: {resources: {requests: {cpu: 2}, limits: {cpu: 500m}}}", "above its limit");
    assertRefused(sandbox, "pod: {topologySpreadConstraints: [{maxSkew: 2147483648}]}", "maxSkew");
  }

  private static void assertRefused(Sandbox sandbox, String spec, String message) {
    assertThat(sandbox.apply(sandbox.job("refused").with(spec).manifest()).err())
        .as(spec)
        .contains(message);
  }

  private static Command tryPatch(Sandbox sandbox, String patch) {
    return Cluster.run(
        "kubectl",
        "-n",
        sandbox.namespace(),
        "patch",
        "wcj/fixed",
        "--dry-run=server",
        "--type=merge",
        "--patch",
        patch);
  }
}
