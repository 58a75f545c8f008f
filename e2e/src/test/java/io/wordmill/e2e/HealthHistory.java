package io.wordmill.e2e;

import static io.wordmill.e2e.harness.Cluster.CLIENT;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.Watcher;
import io.fabric8.kubernetes.client.WatcherException;
import io.wordmill.e2e.harness.Sandbox;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.luaj.vm2.Globals;
import org.luaj.vm2.LoadState;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.compiler.LuaC;
import org.luaj.vm2.lib.BaseLib;

/** How Argo CD and Flux would judge every version of a namespace's job. */
final class HealthHistory implements Watcher<GenericKubernetesResource> {
  private final List<JsonNode> versions = new CopyOnWriteArrayList<>();

  static HealthHistory of(Sandbox sandbox) {
    return of(sandbox, "WordCountJob");
  }

  static HealthHistory of(Sandbox sandbox, String kind) {
    HealthHistory history = new HealthHistory();
    sandbox.atEnd(
        CLIENT
            .genericKubernetesResources("wordmill.io/v1alpha1", kind)
            .inNamespace(sandbox.namespace())
            .watch(history));
    return history;
  }

  @Override
  public void eventReceived(Action action, GenericKubernetesResource job) {
    versions.add(CLIENT.getKubernetesSerialization().convertValue(job, JsonNode.class));
  }

  @Override
  public void onClose(WatcherException cause) {}

  /** The verdicts of the shipped Lua script, without repeats. */
  List<String> inArgo() {
    return changes(job -> runScript(job).get("status").checkjstring());
  }

  String lastMessageInArgo() {
    return runScript(versions.getLast()).get("message").checkjstring();
  }

  /** The verdicts of kstatus, by the rules that it has for a kind it does not know. */
  List<String> inFlux() {
    return changes(
        job -> {
          JsonNode observed = job.at("/status/observedGeneration");
          if ((observed.isNumber() && observed.asLong() != job.at("/metadata/generation").asLong())
              || has(job, "Reconciling", "True")) {
            return "InProgress";
          }
          if (has(job, "Stalled", "True")) {
            return "Failed";
          }
          return has(job, "Ready", "False") ? "InProgress" : "Current";
        });
  }

  private static boolean has(JsonNode job, String type, String status) {
    return job.at("/status/conditions")
        .valueStream()
        .anyMatch(
            it -> it.get("type").asText().equals(type) && it.get("status").asText().equals(status));
  }

  private List<String> changes(Function<JsonNode, String> judge) {
    List<String> verdicts = new ArrayList<>();
    for (JsonNode version : versions) {
      String verdict = judge.apply(version);
      if (verdicts.isEmpty() || !verdicts.getLast().equals(verdict)) {
        verdicts.add(verdict);
      }
    }
    return verdicts;
  }

  /** As in Argo CD, Lua's string library is not there. */
  private static LuaValue runScript(JsonNode job) {
    Globals lua = new Globals();
    lua.load(new BaseLib());
    LoadState.install(lua);
    LuaC.install(lua);
    lua.set("obj", toLua(job));
    try {
      // Jackson's own parser would not follow an alias.
      JsonNode patch =
          CLIENT
              .getKubernetesSerialization()
              .unmarshal(
                  Files.readString(Path.of("manifests/argocd/health.yaml")), ObjectNode.class);
      return lua.load(
              patch
                  .requiredAt(
                      "/data/resource.customizations.health.wordmill.io_"
                          + job.get("kind").asText())
                  .asText())
          .call();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static LuaValue toLua(JsonNode node) {
    if (node.isValueNode()) {
      return node.isNumber() ? LuaValue.valueOf(node.asDouble()) : LuaValue.valueOf(node.asText());
    }
    if (node.isArray()) {
      return LuaValue.listOf(node.valueStream().map(HealthHistory::toLua).toArray(LuaValue[]::new));
    }
    LuaTable table = new LuaTable();
    node.forEachEntry((key, value) -> table.set(key, toLua(value)));
    return table;
  }
}
