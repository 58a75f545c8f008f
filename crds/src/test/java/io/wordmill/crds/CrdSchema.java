package io.wordmill.crds;

import static io.wordmill.crds.AdmissionRules.field;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.crdv2.generator.CRDGenerator;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.nio.file.Path;

/** Generates the CRD from the Java types, and adds what their annotations cannot say. */
final class CrdSchema {
  private static final KubernetesSerialization YAML = new KubernetesSerialization();
  private static final String ROOT = "/spec/versions/0/schema/openAPIV3Schema";

  private CrdSchema() {}

  static ObjectNode generate() {
    ObjectNode crd = fromTypes();
    ObjectNode root = (ObjectNode) crd.at(ROOT);
    root.put(
        "description", "Counts the words in a set of files, once. A new spec.runId runs it again.");
    root.putArray("required").add("spec");
    field(root, "spec").put("description", "What to count, and how to run it.");
    // kstatus takes a resource without a status for healthy.
    field(root, "status").put("description", "What the operator has seen.").putObject("default");
    field(root, "status.conditions")
        .put("x-kubernetes-list-type", "map")
        .putArray("x-kubernetes-list-map-keys")
        .add("type");
    field(root, "spec.runId").put("default", "");
    OptionSchemas.addTo(field(root, "spec"));
    acceptNumbersAsQuantities(root);
    boundIntegers(field(root, "spec"));
    AdmissionRules.addTo(field(root, "spec"));
    addColumns(((ObjectNode) crd.at("/spec/versions/0")).putArray("additionalPrinterColumns"));
    return crd;
  }

  static JsonNode root(JsonNode crd) {
    return crd.at(ROOT);
  }

  private static ObjectNode fromTypes() {
    ByteArrayOutputStream yaml = new ByteArrayOutputStream();
    new CRDGenerator()
        .customResourceClasses(WordCountJob.class)
        .withOutput(
            new CRDGenerator.AbstractCRDOutput<ByteArrayOutputStream>() {
              @Override
              protected ByteArrayOutputStream createStreamFor(String name) {
                return yaml;
              }

              @Override
              public URI crdURI(String name) {
                return Path.of(name).toUri();
              }
            })
        .generate();
    return YAML.unmarshal(yaml.toString(UTF_8), ObjectNode.class);
  }

  /** People write {@code cpu: 2} and {@code splitSize: 1024} without quotes. */
  private static void acceptNumbersAsQuantities(JsonNode schema) {
    String pattern = schema.path("pattern").asText();
    if (pattern.equals(PodResources.BYTES) || pattern.equals(PodResources.CORES)) {
      ((ObjectNode) schema)
          .put("x-kubernetes-int-or-string", true)
          .put("minimum", 1)
          .put("maximum", 999_999_999_999_999L)
          .put("maxLength", 20)
          .remove("type");
    }
    schema.forEach(CrdSchema::acceptNumbersAsQuantities);
  }

  /** Kubernetes' own types come unbounded, and a number past Java's int could not be read. */
  private static void boundIntegers(JsonNode schema) {
    if (schema.path("type").asText().equals("integer")) {
      ((ObjectNode) schema)
          .put("minimum", schema.path("minimum").asLong(0))
          .put("maximum", schema.path("maximum").asLong(Integer.MAX_VALUE));
    }
    schema.forEach(CrdSchema::boundIntegers);
  }

  private static void addColumns(ArrayNode columns) {
    addColumn(columns, "Phase", "string", ".status.phase");
    addColumn(columns, "Maps", "string", ".status.map.progress");
    addColumn(columns, "Reduces", "string", ".status.reduce.progress");
    addColumn(columns, "Words", "integer", ".status.counters.words");
    addColumn(columns, "Age", "date", ".metadata.creationTimestamp");
    addColumn(columns, "Reason", "string", ".status.conditions[?(@.type==\"Ready\")].reason")
        .put("priority", 1);
    addColumn(columns, "Message", "string", ".status.conditions[?(@.type==\"Ready\")].message")
        .put("priority", 1);
  }

  private static ObjectNode addColumn(ArrayNode columns, String name, String type, String path) {
    return columns.addObject().put("name", name).put("type", type).put("jsonPath", path);
  }
}
