package io.wordmill.cli.flags;

import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;
import picocli.CommandLine.Model.CommandSpec;

/**
 * Finds what a mistyped flag or subcommand was meant to be. Picocli's own guesses can be far off.
 */
public final class Suggestions {
  private static final int MAX_EDITS = 2;

  /** Any two names shorter than this are only a few edits apart. */
  private static final int MIN_LENGTH = 4;

  private Suggestions() {}

  public static Optional<String> closest(CommandSpec command, String argument) {
    String typed = argument.replaceFirst("=.*", "");
    LevenshteinDistance edits = LevenshteinDistance.getDefaultInstance();
    return Stream.concat(
            command.optionsMap().keySet().stream(), command.subcommands().keySet().stream())
        .filter(name -> typed.length() >= MIN_LENGTH && name.length() >= MIN_LENGTH)
        .filter(
            name ->
                name.startsWith(typed)
                    || edits.apply(typed, name)
                        <= Math.min(MAX_EDITS, name.replace("-", "").length() / 2))
        .min(Comparator.comparing(name -> edits.apply(typed, name)));
  }
}
