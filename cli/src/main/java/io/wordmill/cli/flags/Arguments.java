package io.wordmill.cli.flags;

import static java.util.Objects.requireNonNullElse;

import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;

/** What was typed after a subcommand. Only flags of its {@link Usage} may be asked for. */
public record Arguments(CommandSpec command) {
  public <T> Optional<T> find(Flag<T> flag) {
    if (flag.type() == Boolean.class) {
      return Optional.ofNullable(command.findOption(flag.lastName()).getValue());
    }
    List<T> values = all(flag);
    // Using only one of two values would silently count something else than was asked for.
    if (Set.copyOf(values).size() > 1) {
      throw new JobException(
          Reason.InvalidSpec, flag.lastName() + " is given twice, but takes one value");
    }
    return values.stream().findFirst();
  }

  /** The flag's value, or null if it was not given. */
  public <T> @Nullable T get(Flag<T> flag) {
    return find(flag).orElse(null);
  }

  public boolean has(Flag<Boolean> toggle) {
    return find(toggle).orElse(false);
  }

  public <T> List<T> all(Flag<T> repeated) {
    return requireNonNullElse(command.findOption(repeated.lastName()).getValue(), List.of());
  }

  public List<String> operands() {
    return requireNonNullElse(command.positionalParameters().getFirst().getValue(), List.of());
  }
}
