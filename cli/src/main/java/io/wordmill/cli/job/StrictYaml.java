package io.wordmill.cli.job;

import static io.wordmill.cli.job.JobFile.invalid;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.cfg.CoercionAction;
import com.fasterxml.jackson.databind.cfg.CoercionInputShape;
import com.fasterxml.jackson.databind.exc.InvalidNullException;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.type.LogicalType;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLGenerator;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.fasterxml.jackson.dataformat.yaml.util.StringQuotingChecker;
import io.wordmill.spec.Failure;
import io.wordmill.spec.Input;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** YAML that is bound as strictly as an API server would, with each mistake named by its field. */
final class StrictYaml {
  private static final YAMLMapper MAPPER =
      YAMLMapper.builder(YAMLFactory.builder().stringQuotingChecker(new Quoting()).build())
          .enable(YAMLGenerator.Feature.MINIMIZE_QUOTES)
          .enable(YAMLGenerator.Feature.INDENT_ARRAYS_WITH_INDICATOR)
          .disable(YAMLGenerator.Feature.WRITE_DOC_START_MARKER, YAMLGenerator.Feature.SPLIT_LINES)
          .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
          .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
          .defaultSetterInfo(JsonSetter.Value.forContentNulls(Nulls.FAIL))
          // An unquoted 1.10 would otherwise become the text "1.1".
          .withCoercionConfig(
              LogicalType.Textual,
              text ->
                  text.setCoercion(CoercionInputShape.Integer, CoercionAction.Fail)
                      .setCoercion(CoercionInputShape.Float, CoercionAction.Fail)
                      .setCoercion(CoercionInputShape.Boolean, CoercionAction.Fail))
          .build();

  /** Quotes all but names and paths, so that no YAML version reads text as another type. */
  private static final class Quoting extends StringQuotingChecker.Default {
    private static final long serialVersionUID = 1;
    private static final Pattern PLAIN = Pattern.compile("[A-Za-z/][\\w./:-]*(?<!:)");

    @Override
    public boolean needToQuoteValue(String value) {
      return isReservedKeyword(value) || !PLAIN.matcher(value).matches();
    }
  }

  private StrictYaml() {}

  /** Jackson's own parser is not used to read, as it takes an alias for the text of its name. */
  static List<JsonNode> documents(String file) throws IOException {
    Load load = new Load(LoadSettings.builder().setSchema(new CoreSchema()).build());
    try (InputStream in =
        file.equals(Input.STANDARD_INPUT) ? System.in : Files.newInputStream(Path.of(file))) {
      List<JsonNode> documents = new ArrayList<>();
      load.loadAllFromInputStream(in).forEach(document -> documents.add(tree(document)));
      return documents;
    } catch (NoSuchFileException _) {
      throw invalid(file, "no such file");
    } catch (MarkedYamlEngineException e) {
      String line = e.getProblemMark().map(at -> "line " + (at.getLine() + 1) + ": ").orElse("");
      throw invalid(file, line + e.getProblem());
    } catch (YamlEngineException | IllegalArgumentException e) {
      throw invalid(
          file,
          switch (e.getCause()) {
            case CharacterCodingException _ -> "not UTF-8: save it as UTF-8";
            case IOException unreadable -> Failure.of(unreadable).message();
            case null, default ->
                "not YAML: " + String.valueOf(e.getMessage()).lines().findFirst().orElse("");
          });
    }
  }

  static <T> T bind(JsonNode node, Class<T> type, String file, String field) {
    try {
      return MAPPER.treeToValue(node, type);
    } catch (UnrecognizedPropertyException e) {
      throw invalid(file, unknownField(path(field, e), e.getKnownPropertyIds()));
    } catch (InvalidNullException e) {
      throw invalid(file, path(field, e) + " has no value");
    } catch (MismatchedInputException e) {
      throw invalid(file, path(field, e) + " must be " + expected(e.getTargetType()));
    } catch (JsonMappingException e) {
      throw invalid(file, path(field, e) + ": " + e.getOriginalMessage());
    } catch (JsonProcessingException e) {
      throw invalid(file, e.getOriginalMessage());
    }
  }

  static String unknownField(String path, Collection<?> known) {
    List<String> names = known.stream().map(String::valueOf).sorted().toList();
    return "unknown field " + path + "; the fields there are " + String.join(", ", names);
  }

  static ObjectNode object() {
    return MAPPER.createObjectNode();
  }

  static JsonNode tree(Object value) {
    return MAPPER.valueToTree(value);
  }

  static String write(JsonNode document) throws IOException {
    return MAPPER.writeValueAsString(document);
  }

  private static String path(String top, JsonMappingException mistake) {
    StringBuilder path = new StringBuilder(top);
    for (JsonMappingException.Reference step : mistake.getPath()) {
      path.append(
          step.getFieldName() != null ? "." + step.getFieldName() : "[" + step.getIndex() + "]");
    }
    return path.toString();
  }

  private static String expected(Class<?> type) {
    if (type.isEnum()) {
      return "one of " + Arrays.toString(type.getEnumConstants());
    }
    if (Collection.class.isAssignableFrom(type)) {
      return "a list, such as [a, b]";
    }
    return switch (type.getSimpleName()) {
      case "String" -> "text: put it in quotes";
      case "Boolean", "boolean" -> "true or false";
      case "Integer", "int", "Long", "long" -> "a whole number";
      default -> "a mapping of fields";
    };
  }
}
