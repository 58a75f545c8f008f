package io.wordmill.cli.job;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.wordmill.crds.WordCountJobSpec;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Option;
import io.wordmill.spec.Reason;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A WordCountJob as its author wrote it, so that it can be passed on without added defaults. */
public final class JobFile {
  private static final String KIND = "WordCountJob";
  private static final String API_VERSION = "wordmill.io/v1alpha1";
  private static final Set<String> FIELDS =
      Set.of("apiVersion", "kind", "metadata", "spec", "status");

  /** Text fields that may also be written as numbers. */
  private static final List<String> QUANTITIES =
      List.of("splitSize", "cpu", "memory", "ephemeral-storage");

  private final ObjectNode document;
  private final WordCountJobSpec spec;

  private JobFile(ObjectNode document, String source) {
    this.document = document;
    for (String field : QUANTITIES) {
      for (ObjectNode parent :
          document.findParents(field).stream().map(ObjectNode.class::cast).toList()) {
        if (parent.get(field).isNumber()) {
          parent.put(field, parent.get(field).asText());
        }
      }
    }
    this.spec = StrictYaml.bind(document.get("spec"), WordCountJobSpec.class, source, "spec");
  }

  /** Reads the one WordCountJob among a file's documents. {@code -} is standard input. */
  public static JobFile read(String file) throws IOException {
    List<JsonNode> jobs =
        StrictYaml.documents(file).stream()
            .filter(document -> KIND.equals(document.path("kind").asText()))
            .toList();
    if (jobs.size() != 1) {
      throw invalid(file, "expected one document with kind: " + KIND + ", found " + jobs.size());
    }
    ObjectNode job = (ObjectNode) jobs.getFirst();
    if (!API_VERSION.equals(job.path("apiVersion").asText())) {
      throw invalid(file, "apiVersion must be " + API_VERSION);
    }
    for (var field : job.properties()) {
      if (!FIELDS.contains(field.getKey())) {
        throw invalid(file, StrictYaml.unknownField(field.getKey(), FIELDS));
      }
    }
    if (!job.path("spec").isObject()) {
      throw invalid(file, "spec is missing");
    }
    job.remove("status");
    return new JobFile(job, file);
  }

  /** A job with nothing set, for flags to fill in. */
  public static JobFile blank() {
    ObjectNode job = StrictYaml.object().put("apiVersion", API_VERSION).put("kind", KIND);
    job.putObject("metadata");
    job.putObject("spec");
    return new JobFile(job, "the flags");
  }

  public WordCountJobSpec spec() {
    return spec;
  }

  /** A text field of {@code metadata}, such as the name. */
  public Optional<String> metadata(String field) {
    return Optional.ofNullable(document.path("metadata").path(field).textValue());
  }

  /** This job with one field set, such as {@code /spec/runId}. */
  public JobFile with(String pointer, Object value) {
    JsonPointer field = JsonPointer.compile(pointer);
    ObjectNode changed = document.deepCopy();
    changed
        .withObject(field.head())
        .set(field.last().getMatchingProperty(), StrictYaml.tree(value));
    return new JobFile(changed, "the flags");
  }

  /** This job with just those fields set or removed in which the given spec differs. */
  public JobFile counting(CountSpec wanted) {
    CountSpec before = spec.toCountSpec();
    ObjectNode changed = document.deepCopy();
    for (Option<?> option : CountSpec.OPTIONS) {
      Object value = wanted.getOrNull(option);
      if (value == null && before.isSet(option)) {
        changed.withObject("/spec/" + option.group()).remove(option.name());
      } else if (value != null && !value.equals(before.getOrNull(option))) {
        changed.withObject("/spec/" + option.group()).set(option.name(), StrictYaml.tree(value));
      }
    }
    wanted
        .hadoopProperties()
        .forEach((key, value) -> changed.withObject("/spec/hadoop/properties").put(key, value));
    return new JobFile(changed, "the flags");
  }

  public String yaml() throws IOException {
    return StrictYaml.write(document);
  }

  public String json() {
    return document.toString();
  }

  static JobException invalid(String file, String problem) {
    return new JobException(Reason.InvalidSpec, file + ": " + problem);
  }
}
