package io.wordmill.spec;

import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.deser.ContextualDeserializer;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The values of one group of options, as a JSON object. The name of the field that holds the object
 * tells which group it is.
 *
 * @param values those that differ from their option's default
 */
@JsonDeserialize(using = OptionValues.Reader.class)
public record OptionValues(OptionGroup group, Map<Option<?>, Object> values) {
  /** With the defaults written out, as the API server stores them. An empty list is left out. */
  @JsonValue
  public Object fields() {
    Map<String, Object> fields = new LinkedHashMap<>();
    for (Option<?> option : group.options()) {
      Object value = values.containsKey(option) ? values.get(option) : option.defaultValue();
      if (value != null && !value.equals(List.of())) {
        fields.put(option.name(), value);
      }
    }
    return fields;
  }

  /** Reads as strictly as its mapper is set to. */
  static final class Reader extends JsonDeserializer<OptionValues>
      implements ContextualDeserializer {
    private OptionGroup group = Input.GROUP;

    @Override
    public Reader createContextual(DeserializationContext context, BeanProperty property) {
      Reader reader = new Reader();
      reader.group =
          CountSpec.GROUPS.stream()
              .filter(each -> each.name().equals(property.getName()))
              .findAny()
              .orElseThrow();
      return reader;
    }

    @Override
    public OptionValues deserialize(JsonParser parser, DeserializationContext context)
        throws IOException {
      if (!parser.isExpectedStartObjectToken()) {
        return (OptionValues) context.handleUnexpectedToken(OptionValues.class, parser);
      }
      Map<Option<?>, Object> values = new HashMap<>();
      for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
        int index = names().indexOf(name);
        parser.nextToken();
        if (index < 0) {
          context.handleUnknownProperty(parser, this, OptionValues.class, name);
        } else if (!parser.hasToken(JsonToken.VALUE_NULL)) {
          Option<?> option = group.options().get(index);
          values.put(option, read(option, parser, context));
          values.remove(option, option.defaultValue());
        }
      }
      return new OptionValues(group, values);
    }

    @Override
    public Collection<Object> getKnownPropertyNames() {
      return List.copyOf(names());
    }

    private List<String> names() {
      return group.options().stream().map(Option::name).toList();
    }

    private static Object read(Option<?> option, JsonParser parser, DeserializationContext context)
        throws IOException {
      JavaType type =
          option.syntax() == Option.Syntax.LIST
              ? context.getTypeFactory().constructCollectionType(List.class, option.type())
              : context.constructType(option.type());
      try {
        return context.readValue(parser, type);
      } catch (JsonProcessingException e) {
        throw JsonMappingException.wrapWithPath(e, OptionValues.class, option.name());
      }
    }
  }
}
