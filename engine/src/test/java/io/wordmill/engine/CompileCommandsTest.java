package io.wordmill.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** The JVM ignores a command that matches no method, so a renamed method would only be slower. */
class CompileCommandsTest {
  @Test
  void eachCommandForAClassMatchesOneOfItsMethods() throws IOException, ClassNotFoundException {
    String options = Files.readString(Path.of("src/main/jvm/engine.options"));
    List<MatchResult> commands =
        Pattern.compile(",([\\w.]+)::([\\w*]+)").matcher(options).results().toList();

    assertThat(commands).isNotEmpty();
    for (MatchResult command : commands) {
      assertThat(
              Arrays.stream(Class.forName(command.group(1)).getDeclaredMethods())
                  .map(Method::getName))
          .as(command.group())
          .anyMatch(name -> name.matches(command.group(2).replace("*", ".*")));
    }
  }
}
