package io.wordmill.operator.wordcount;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.wordmill.crds.WordCountJobSpec;
import io.wordmill.operator.children.Names;
import io.wordmill.spec.Json;
import java.io.UncheckedIOException;
import java.util.Set;

/**
 * A digest of what is counted. It is stored in the status, so every release must give the same one:
 * a field that a release adds is left out while it has its default value.
 */
final class SpecHash {

  /** Stored digests include these even at their defaults. Never add to them. */
  private static final Set<String> FIRST_DEFAULTS =
      Set.of(
          "/input/encoding",
          "/input/onMalformed",
          "/tokenizer/type",
          "/tokenizer/skipFields",
          "/tokenizer/lowercase",
          "/tokenizer/normalize",
          "/tokenizer/ngrams",
          "/output/overwrite",
          "/output/minCount",
          "/output/format",
          "/output/compression",
          "/hadoop/kerberos/key",
          "/volume/mountPath");

  /** With the optional objects present, so that their fields show their defaults too. */
  static final JsonNode DEFAULTS =
      tree(read("{\"hadoop\": {\"kerberos\": {}}, \"volume\": {}}", WordCountJobSpec.class));

  private SpecHash() {}

  static String of(WordCountJobSpec spec) {
    return of(tree(spec), DEFAULTS);
  }

  static String of(JsonNode spec, JsonNode defaults) {
    return Names.digest(
        Json.write(
            WordCountJobSpec.FIXED_WITHIN_A_RUN.stream()
                .map(field -> "/" + field.replace('.', '/'))
                .map(path -> withoutLaterDefaults(spec.at(path), path, defaults.at(path)))
                .toList()));
  }

  static JsonNode tree(WordCountJobSpec spec) {
    return read(Json.write(spec), JsonNode.class);
  }

  private static JsonNode withoutLaterDefaults(JsonNode value, String path, JsonNode defaults) {
    if (!(value instanceof ObjectNode object)) {
      return value;
    }
    ObjectNode kept = object.objectNode();
    object.forEachEntry(
        (name, field) -> {
          String own = path + "/" + name;
          if (FIRST_DEFAULTS.contains(own) || !field.equals(defaults.path(name))) {
            kept.set(name, withoutLaterDefaults(field, own, defaults.path(name)));
          }
        });
    return kept;
  }

  private static <T> T read(String json, Class<T> type) {
    try {
      return Json.read(json, type);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
