package io.wordmill.engine.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.wordmill.engine.commit.Leftovers;
import io.wordmill.engine.commit.LocalRuns;
import io.wordmill.engine.storage.LocalStorage;
import io.wordmill.spec.WorkDirectories;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OverwriteTest {
  private Site site;
  private Map<String, String> old;

  @BeforeEach
  void writeOldOutput(@TempDir Path parent) throws IOException {
    site = new Site(parent, "a a");
    site.overwrite = true;
    old = site.writeOldOutput();
  }

  @Test
  void hadoopsLocalOutputIsReplacedWhole() throws IOException {
    Files.writeString(site.output.resolve(".part-r-00000.crc"), "crc");

    site.local().toDirectory();

    assertThat(site.output.toFile().list())
        .containsExactlyInAnyOrder("_SUCCESS", "_SUMMARY.json", "part-r-00000");
    assertThat(site.parts()).containsValues("a\t2\n");
  }

  @Test
  void anOutputIsKeptUnlessOverwriteIsSet() throws IOException {
    site.overwrite = false;

    assertRefused("--overwrite");
  }

  @ParameterizedTest
  @ValueSource(strings = {"thesis.tex", ".git", "_notes", "apart-r-00000"})
  void aDirectoryWithAnyOtherFileIsKept(String name) throws IOException {
    Files.writeString(site.output.resolve(name), "mine");

    assertRefused(name);
  }

  @Test
  void anOutputThatAnInputLinksIntoIsKept() throws IOException {
    Files.createSymbolicLink(site.input.resolve("link"), site.output.resolve("part-r-00001"));

    assertRefused("holds the input");
  }

  @Test
  void anOutputInsideTheInputIsKept() throws IOException {
    site.paths = List.of(site.home.toString());

    assertRefused("holds the input");
  }

  @Test
  void aFileThatAppearsDuringTheRunStopsTheCommit() throws IOException {
    site.mapAll();
    Files.writeString(site.output.resolve("notes"), "mine");

    assertThatThrownBy(() -> site.tasks().reduce(0)).hasMessageContaining("notes");
    site.clean(Site.RUN);
    assertThat(site.parts()).isEqualTo(old);
    assertThat(site.output.resolve("notes")).exists();
  }

  @Test
  void theNextRunPutsBackWhatADeadCommandMovedAndSparesOthers() throws IOException {
    String running = LocalRuns.newName();
    String dead = running.replace("-" + ProcessHandle.current().pid() + "-", "-999999999-");
    for (String run : List.of(running, dead, "local-0-1-x", "local-2024-01-3f9c2a71d04e")) {
      Files.createDirectories(workOf(run).resolve("staged"));
    }
    Files.move(site.output, Files.createDirectory(workOf(dead).resolve("replaced")).resolve("out"));
    site.overwrite = false;

    assertThatThrownBy(() -> site.local().toDirectory()).hasMessageContaining("already exists");

    assertThat(site.parts()).isEqualTo(old);
    assertThat(Leftovers.find(new LocalStorage(), site.home.toString()))
        .extracting(Leftovers.Leftover::owner)
        .containsExactlyInAnyOrder(
            Leftovers.Owner.RUNNING, Leftovers.Owner.ELSEWHERE, Leftovers.Owner.CLUSTER);
  }

  private Path workOf(String run) {
    return Path.of(WorkDirectories.of(site.output.toString(), run));
  }

  private void assertRefused(String message) throws IOException {
    assertThatThrownBy(() -> site.local().toDirectory()).hasMessageContaining(message);
    assertThatThrownBy(() -> site.tasks().plan()).hasMessageContaining(message);
    assertThat(site.parts()).isEqualTo(old);
    site.assertNothingIsLeft();
  }
}
