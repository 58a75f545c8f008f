package io.wordmill.cli.flags;

import static java.util.Objects.requireNonNullElse;

import io.wordmill.spec.JobException;
import io.wordmill.spec.Option.Syntax;
import io.wordmill.spec.Sizes;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.TypeConversionException;

/**
 * An option whose value is a {@code T}.
 *
 * @param names as in {@code "-o --output"}
 * @param help empty for a flag that help leaves out
 */
public record Flag<T>(String names, String label, Class<T> type, Syntax syntax, String help) {
  public static <T> Flag<T> of(String names, String label, Class<T> type, String help) {
    return new Flag<>(names, label, type, Syntax.PLAIN, help);
  }

  public static Flag<String> text(String names, String label, String help) {
    return of(names, label, String.class, help);
  }

  public static Flag<Integer> number(String names, String help) {
    return of(names, "N", Integer.class, help);
  }

  /** Takes no value, though {@code --flag=false} turns off what a job file turns on. */
  public static Flag<Boolean> toggle(String names, String help) {
    return of(names, "", Boolean.class, help);
  }

  public static Flag<Long> size(String names, String help) {
    return new Flag<>(names, "SIZE", Long.class, Syntax.SIZE, help);
  }

  public static <T> Flag<T> repeated(String names, String label, Class<T> type, String help) {
    return new Flag<>(names, label, type, Syntax.LIST, help);
  }

  String lastName() {
    return names.substring(names.lastIndexOf(' ') + 1);
  }

  /** Values are gathered in a list, so that {@link Arguments} can see a flag given twice. */
  OptionSpec.Builder option() {
    OptionSpec.Builder option =
        OptionSpec.builder(names.split(" "))
            .type(type == Boolean.class ? type : List.class)
            .auxiliaryTypes(type)
            .paramLabel(label)
            .description(help)
            .hidden(help.isEmpty());
    return switch (syntax) {
      case PLAIN, LIST -> option;
      case SIZE -> option.converters(Flag::bytes);
      case LITERAL ->
          option.parameterConsumer(
              (rest, flag, command) -> {
                if (rest.isEmpty()) {
                  throw new ParameterException(command.commandLine(), names + " needs a value");
                }
                List<String> values =
                    new ArrayList<>(requireNonNullElse(flag.getValue(), List.of()));
                values.add(rest.pop());
                flag.setValue(values);
              });
    };
  }

  private static Long bytes(String text) {
    try {
      return Sizes.parse(text);
    } catch (JobException e) {
      throw new TypeConversionException(String.valueOf(e.getMessage()));
    }
  }
}
