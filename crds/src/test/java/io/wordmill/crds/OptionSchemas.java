package io.wordmill.crds;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Limits;
import io.wordmill.spec.Option;
import io.wordmill.spec.OptionGroup;
import java.util.Comparator;

/** Writes the schema of each {@link Option} into that of a WordCountJob's spec. */
final class OptionSchemas {
  private static final ObjectMapper JSON = new ObjectMapper();

  private OptionSchemas() {}

  static void addTo(ObjectNode spec) {
    for (OptionGroup group : CountSpec.GROUPS) {
      ObjectNode schema =
          AdmissionRules.field(spec, group.name()).retain("description").put("type", "object");
      if (group.options().stream().noneMatch(Option::isRequired)) {
        // Written out, as the API server checks a default against the rules without filling it in.
        schema.set("default", JSON.valueToTree(CountSpec.DEFAULT.valuesOf(group)));
      }
    }
    for (Option<?> option :
        CountSpec.OPTIONS.stream().sorted(Comparator.comparing(Option::name)).toList()) {
      ObjectNode group = AdmissionRules.field(spec, option.group());
      ObjectNode schema = group.withObjectProperty("properties").withObjectProperty(option.name());
      Option.Condition<?> condition = option.condition();
      schema.put(
          "description",
          (condition == null ? "" : condition.value() + ": ") + option.description());
      if (option.isRequired()) {
        group.withArrayProperty("required").add(option.name());
      }
      switch (option.syntax()) {
        case LIST -> describeList(option, schema);
        case PLAIN, LITERAL -> describeValue(option, schema);
        // A quantity, which has its schema from the stage's settings.
        case SIZE -> {}
      }
    }
  }

  private static void describeList(Option<?> option, ObjectNode schema) {
    schema
        .put("type", "array")
        .put("minItems", option.isRequired() ? 1 : 0)
        .put("maxItems", Limits.LIST_ITEMS);
    schema
        .putObject("items")
        .put("type", "string")
        .put("minLength", 1)
        .put("maxLength", Limits.OPTION_CHARS);
  }

  private static void describeValue(Option<?> option, ObjectNode schema) {
    boolean isNumber = Number.class.isAssignableFrom(option.type());
    schema.put(
        "type", isNumber ? "integer" : option.type() == Boolean.class ? "boolean" : "string");
    if (option.type().isEnum()) {
      schema.set("enum", JSON.valueToTree(option.type().getEnumConstants()));
    }
    if (option.defaultValue() != null) {
      schema.set("default", JSON.valueToTree(option.defaultValue()));
    }
    Option.Range range = option.range();
    if (range != null) {
      schema
          .put(isNumber ? "minimum" : "minLength", range.least())
          .put(isNumber ? "maximum" : "maxLength", range.most());
    }
  }
}
