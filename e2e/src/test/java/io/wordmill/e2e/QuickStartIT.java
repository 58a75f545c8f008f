package io.wordmill.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.e2e.harness.Cluster;
import io.wordmill.e2e.harness.Command;
import io.wordmill.e2e.harness.Corpus;
import io.wordmill.e2e.harness.OnCluster;
import io.wordmill.e2e.harness.Operator;
import io.wordmill.e2e.harness.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** The README's commands for a cluster, run exactly as they are written. */
@OnCluster
@Isolated
final class QuickStartIT {
  private static final Pattern BLOCK =
      Pattern.compile("<!-- cluster quick start.*?-->\n```sh\n(.*?)```", Pattern.DOTALL);

  @Test
  void leadsFromAnEmptyClusterToTheCounts(Sandbox sandbox, @TempDir Path home) throws IOException {
    Matcher block = BLOCK.matcher(Files.readString(Path.of("README.md")));
    assertThat(block.find()).as("README.md has the quick start").isTrue();
    Path kubeconfig = Files.copy(Cluster.NODES.kubeconfig(), home.resolve("kubeconfig"));
    Cluster.kubectl(
        "--kubeconfig=" + kubeconfig,
        "config",
        "set-context",
        "--current",
        "--namespace",
        sandbox.namespace());
    Operator.uninstall();

    Command session = Cluster.run("env", "KUBECONFIG=" + kubeconfig, "bash", "-ec", block.group(1));

    List<String> commonest =
        new Corpus(List.of(Files.readString(Path.of("LICENSE"))))
            .counts().entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .limit(5)
                .map(entry -> entry.getKey() + "\t" + entry.getValue())
                .toList();
    assertThat(session.succeeded().out().lines().toList())
        .endsWith(commonest.toArray(String[]::new));
    assertThat(session.err()).isEmpty();
  }
}
