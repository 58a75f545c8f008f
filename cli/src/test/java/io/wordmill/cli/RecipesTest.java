package io.wordmill.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecipesTest {
  /** A command after its prompt, and the lines up to the next prompt or the end of the block. */
  private static final Pattern STEP = Pattern.compile("(?ms)^\\$ (\\S+) (.*?)\n(.*?)^(?=\\$ |```)");

  private static final Pattern ARGUMENT = Pattern.compile("'([^']*)'|\\S+");

  @TempDir Path directory;

  @Test
  void eachRecipePrintsWhatThePageShows() throws IOException {
    String page = Files.readString(Path.of("../docs/recipes.md"));
    int commands = 0;
    for (MatchResult step : STEP.matcher(page).results().toList()) {
      if (step.group(1).equals("cat")) {
        Files.writeString(directory.resolve(step.group(2)), step.group(3));
      } else {
        assertThat(Ran.piped(arguments(step.group(2)).toArray()).results())
            .as(step.group(2))
            .isEqualTo(step.group(3));
        commands++;
      }
    }
    assertThat(commands).isPositive().isEqualTo(page.split("\\$ wordmill ", -1).length - 1);
    assertThat(page.split("\n## ", -1))
        .filteredOn(recipe -> !recipe.startsWith("# "))
        .allMatch(recipe -> recipe.contains("\n$ wordmill "));
  }

  private List<String> arguments(String line) {
    List<String> arguments = new ArrayList<>();
    for (MatchResult word : ARGUMENT.matcher(line).results().toList()) {
      boolean isOutput = !arguments.isEmpty() && arguments.getLast().equals("-o");
      arguments.add(word.group(1) == null ? resolved(word.group(), isOutput) : word.group(1));
    }
    return arguments;
  }

  private String resolved(String word, boolean isOutput) {
    if (word.startsWith("examples/")) {
      return "../" + word;
    }
    Path file = directory.resolve(word);
    return isOutput || Files.exists(file) ? file.toString() : word;
  }
}
