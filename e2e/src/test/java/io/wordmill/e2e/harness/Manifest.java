package io.wordmill.e2e.harness;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.io.UncheckedIOException;

/** A WordCountJob as text, so that the API server sees just what a user would have written. */
final class Manifest {
  private final ObjectNode root;

  /** The requests are small, so that pods which one test holds keep no other's off the nodes. */
  Manifest(String name, String directory) {
    root =
        parse(
            """
        apiVersion: wordmill.io/v1alpha1
        kind: WordCountJob
        metadata: {name: "%1$s"}
        spec:
          input: {paths: ["%2$s/in"]}
          output: {path: "%2$s/out"}
          map: {splitSize: "%3$d", resources: {requests: {cpu: 50m, memory: 256Mi}}}
          reduce: {resources: {requests: {cpu: 50m, memory: 256Mi}}}
        """
                .formatted(name, directory, Corpus.FILE_BYTES));
  }

  void merge(String specYaml) {
    merge(root.withObjectProperty("spec"), parse(specYaml));
  }

  private static void merge(ObjectNode target, JsonNode patch) {
    patch.forEachEntry(
        (key, value) -> {
          if (value.isNull()) {
            target.remove(key);
          } else if (value.isObject()) {
            merge(target.withObjectProperty(key), value);
          } else {
            target.set(key, value);
          }
        });
  }

  int partitions() {
    return root.at("/spec/reduce/partitions").asInt();
  }

  @Override
  public String toString() {
    return root.toString();
  }

  private static ObjectNode parse(String yaml) {
    try {
      return (ObjectNode) new YAMLMapper().readTree(yaml);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
