package io.wordmill.engine.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.wordmill.engine.NaiveCounter;
import io.wordmill.engine.commit.Leftovers;
import io.wordmill.engine.commit.LocalRuns;
import io.wordmill.engine.job.local.LocalJob;
import io.wordmill.engine.storage.LocalStorage;
import io.wordmill.spec.WorkDirectories;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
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
    String running = LocalRuns.here().newName();
    String dead = dead(LocalRuns.here());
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

  @Test
  void aTwinHostsRunIsSparedAndOneThatTheFirstReleaseNamedIsRemoved() throws IOException {
    LocalRuns here = LocalRuns.here();
    Path twin = Files.createDirectory(workOf(dead(new LocalRuns(here.user(), "another boot"))));
    Path released = Files.createDirectory(workOf(dead(new LocalRuns(here.user(), ""))));

    site.local().toDirectory();

    assertThat(twin).exists();
    assertThat(released).doesNotExist();
  }

  @Test
  void aDisplacedOutputTakesThePlaceOfAnEmptyDirectory() throws IOException {
    dieBetweenTheRenames(Site.RUN, site.output);
    Files.createDirectory(site.output);

    site.clean(Site.RUN);

    assertThat(site.parts()).isEqualTo(old);
    site.assertNothingIsLeft();
  }

  @Test
  void aDisplacedOutputIsKeptAndNamedWhileSomethingElseHasItsPlace() throws IOException {
    String run = dead(LocalRuns.here());
    dieBetweenTheRenames(run, site.output);
    Files.writeString(Files.createDirectory(site.output).resolve("part-r-00000"), "other\t1\n");
    String kept = workOf(run) + ".removing/replaced/out";
    List<String> warnings = new ArrayList<>();

    assertThatThrownBy(() -> site.clean(run)).hasMessageContaining(kept);
    new LocalJob(site.context(new LocalStorage()), warnings::add).toDirectory();

    assertThat(warnings).singleElement().asString().contains(kept);
    assertThat(NaiveCounter.readParts(Path.of(kept))).isEqualTo(old);
  }

  @Test
  void anOutputThatAnotherRunHasDisplacedIsNotFree() throws IOException {
    dieBetweenTheRenames("other", site.output);

    assertThatThrownBy(() -> site.local().toDirectory())
        .hasMessageContaining("wordmill clean " + workOf("other"));
    assertThatThrownBy(() -> site.tasks().plan()).hasMessageContaining("being replaced");
  }

  @Test
  void anOldOutputThatIsDeletedDuringTheRunIsNoObstacle() throws IOException {
    site.mapAll();
    new LocalStorage().delete(site.output.toString());

    assertThat(site.tasks().reduce(0).committed()).isTrue();
  }

  @Test
  void theNextRunFindsWhatWasDisplacedBehindALink() throws IOException {
    dieBetweenTheRenames(dead(LocalRuns.here()), linkOutputElsewhere());
    site.overwrite = false;

    assertThatThrownBy(() -> site.local().toDirectory()).hasMessageContaining("already exists");

    assertThat(site.parts()).isEqualTo(old);
  }

  @Test
  void aRetriedReducerFinishesACommitBehindALink() throws IOException {
    Path target = linkOutputElsewhere();
    site.mapAll();
    Files.move(target, target.resolveSibling(WorkDirectories.PREFIX + Site.RUN + "/replaced/real"));

    assertThat(site.tasks().reduce(0).committed()).isTrue();

    assertThat(site.output).isSymbolicLink();
    assertThat(site.parts()).containsValues("a\t2\n");
  }

  private Path linkOutputElsewhere() throws IOException {
    Path target = Files.createDirectory(site.home.resolve("disk")).resolve("real");
    Files.move(site.output, target);
    Files.createSymbolicLink(site.output, Path.of("disk/real"));
    return target;
  }

  private static String dead(LocalRuns host) {
    return host.newName().replace("-" + ProcessHandle.current().pid() + "-", "-999999999-");
  }

  private static void dieBetweenTheRenames(String run, Path output) throws IOException {
    Path work = Path.of(WorkDirectories.of(output.toString(), run));
    Files.createDirectories(work.resolve("staged"));
    Files.move(
        output, Files.createDirectory(work.resolve("replaced")).resolve(output.getFileName()));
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
