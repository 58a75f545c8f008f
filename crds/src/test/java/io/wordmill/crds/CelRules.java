package io.wordmill.crds;

import static io.wordmill.crds.CrdSchema.field;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.wordmill.spec.Tokenizer;
import java.util.List;

/** The rules that the API server checks at apply, so that no webhook is needed. */
final class CelRules {

  private CelRules() {}

  static void addTo(ObjectNode spec) {
    for (String path : WordCountJobSpec.FIXED_WITHIN_A_RUN) {
      add(
          spec,
          "self.runId != oldSelf.runId || (has(self.F) ? has(oldSelf.F) && self.F == oldSelf.F : !has(oldSelf.F))"
              .replace("F", path),
          path + " cannot change within a run: change runId too, which starts a new run");
    }
    addTokenizerRules(field(spec, "tokenizer"));
    add(
        field(spec, "output"),
        "!has(self.separator) || self.format == 'Tsv'",
        "separator needs the Tsv format");
    add(
        field(spec, "hadoop"),
        "!has(self.user) || !has(self.kerberos)",
        "set user or kerberos, not both: the principal is the user");
    for (String path : List.of("pod", "map.pod", "reduce.pod")) {
      addPodRules(field(spec, path));
    }
    for (String path : List.of("map.resources", "reduce.resources")) {
      for (String resource : List.of("cpu", "memory")) {
        add(
            field(spec, path),
            ("!self.?requests.?R.hasValue() || !self.?limits.?R.hasValue()"
                    + " || !quantity(string(self.requests.R)).isGreaterThan(quantity(string(self.limits.R)))")
                .replace("R", resource),
            "the " + resource + " request is above its limit");
      }
    }
  }

  private static void addTokenizerRules(ObjectNode tokenizer) {
    addNeededBy(tokenizer, Tokenizer.Type.Delimited, "delimiter");
    addNeededBy(tokenizer, Tokenizer.Type.Regex, "pattern");
    addNeededBy(tokenizer, Tokenizer.Type.Mapper, "mapperJar");
    addNeededBy(tokenizer, Tokenizer.Type.Mapper, "mapperClass");
    add(
        tokenizer,
        "self.type == 'Delimited' || (!has(self.fields) && self.skipFields == 0)",
        "fields and skipFields need the Delimited tokenizer");
    add(
        tokenizer,
        "!has(self.fields) || self.skipFields < self.fields",
        "skipFields must be less than fields, or nothing is counted");
    add(
        tokenizer,
        "self.type != 'Mapper' || self.ngrams == 1",
        "ngrams does not apply to what a Mapper emits");
  }

  private static void addNeededBy(ObjectNode tokenizer, Tokenizer.Type type, String option) {
    add(
        tokenizer,
        "(self.type == '%s') == has(self.%s)".formatted(type, option),
        "the %s tokenizer needs %s, and no other takes it".formatted(type, option));
  }

  private static void addPodRules(ObjectNode pod) {
    add(
        field(pod, "labels"),
        "self.all(key, !key.startsWith('wordmill.io/') && !key.startsWith('batch.kubernetes.io/'))",
        "labels under wordmill.io/ and batch.kubernetes.io/ are reserved");
    add(
        field(pod, "annotations"),
        "self.all(key, !key.startsWith('wordmill.io/') && !key.startsWith('batch.kubernetes.io/') && !key.startsWith('container.apparmor.security.beta.kubernetes.io/'))",
        "annotations under wordmill.io/ and batch.kubernetes.io/, and AppArmor's, are reserved");
    add(
        field(pod, "priorityClassName"),
        "!self.startsWith('system-')",
        "the system- priority classes are for the cluster's own pods");
  }

  private static void add(ObjectNode schema, String rule, String message) {
    schema
        .withArrayProperty("x-kubernetes-validations")
        .addObject()
        .put("rule", rule)
        .put("message", message);
  }
}
