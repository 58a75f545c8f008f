package io.wordmill.engine.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.wordmill.engine.sort.SegmentSpace;
import io.wordmill.engine.storage.LocalStorage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InputFilesTest {
  @TempDir Path home;
  private List<String> exclude = List.of();
  private SkippedFiles skipped;

  @BeforeEach
  void writeTree() throws IOException {
    home = home.toRealPath();
    for (String name :
        "in/a.txt in/b.log in/g[1] in/g1 in/sub/c.txt in/_tmp/d.txt in/.e.txt in/f._COPYING_ x/1 x/2"
            .split(" ", -1)) {
      Files.createDirectories(home.resolve(name).getParent());
      Files.writeString(home.resolve(name), name);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      in                   | in/a.txt in/b.log in/g1 in/g[1] in/sub/c.txt
      in/*.txt             | in/a.txt
      in/*/*.txt           | in/sub/c.txt
      */sub/c.txt          | in/sub/c.txt
      in/s?b/              | in/sub/c.txt
      x/[^1]               | x/2
      x/[1-2]              | x/1 x/2
      {x/1,in/{a,z}.*}     | in/a.txt x/1
      in/g[1]              | in/g[1]
      in/g\\[*             | in/g[1]
      x x/1 x/../x/* x/.   | x/1 x/2
      in/.e.txt            | in/.e.txt
      in/_tmp/*            | in/_tmp/d.txt
      **/*.txt             | in/a.txt in/sub/c.txt
      in/**/**/c.txt       | in/sub/c.txt
      x/**                 | x/1 x/2
      """)
  void pathsNameEachFileOnce(String paths, String expected) throws IOException {
    assertThat(find(paths.split(" ", -1))).containsExactly(expected.split(" ", -1));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      nowhere              | nowhere does not exist
      x in/*.gz            | *.gz does not exist, and matches no file
      in/a.txt/b           | does not exist
      in/_*                | matches no file
      in/[a                | not a valid glob
      in/a.txt in/_tmp     | _tmp has a name that is normally skipped
      """)
  void pathsThatAreMissingOrAmbiguousAreRefused(String paths, String message) {
    assertThatThrownBy(() -> find(paths.split(" ", -1))).hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      in                   | *.txt g*         | in/b.log
      in                   | sub/ {a,b}.*     | in/g1 in/g[1]
      in/**/*.txt          | sub              | in/a.txt
      in/**/*.txt          | in/sub/**/c.txt  | in/a.txt
      in/a.txt in/b.log    | ./*.log          | in/a.txt
      in/a.txt in/_tmp     | _tmp             | in/a.txt
      */1 x/2              | 1x x/2           | x/1
      """)
  void excludedNamesAreLeftOutAtAnyDepth(String paths, String globs, String expected)
      throws IOException {
    exclude = List.of(globs.split(" ", -1));

    assertThat(find(paths.split(" ", -1))).containsExactly(expected.split(" ", -1));
  }

  @Test
  void anExcludedDirectoryIsLeftOutWhereAPathNamesIt() throws IOException {
    Files.createSymbolicLink(home.resolve("link"), home.resolve("x"));
    exclude = List.of("sub", "link");

    assertThat(find("in/a.txt", "in/sub/c.txt", "in/sub/*.txt", "link", "link/1"))
        .containsExactly("in/a.txt");
    assertThat(skipped.count()).isEqualTo(4);
  }

  @Test
  void anInvalidExcludeIsNamedAsThat() {
    exclude = List.of("[a");

    assertThatThrownBy(() -> find("x")).hasMessageStartingWith("input.exclude");
  }

  @Test
  void skippedEntriesAreCountedOnceAndMarkersAreNot() throws IOException {
    for (String marker : List.of("_SUCCESS", ".a.txt.crc", "_committed_17")) {
      Files.writeString(home.resolve("in/" + marker), "x");
    }
    exclude = List.of("*.log");
    find("in/*.txt", "in/*", "in");

    assertThat(skipped).isEqualTo(new SkippedFiles(4, home + "/in/.e.txt"));
  }

  @Test
  void anInputWithNothingButSkippedFilesIsRefused() {
    exclude = List.of("?");

    assertThatThrownBy(() -> find("x")).hasMessageContaining("every input file is skipped");
  }

  @Test
  void linksAreFollowedWithoutLoopsOrDoubles() throws IOException {
    Files.createSymbolicLink(home.resolve("x/loop"), home.resolve("x"));
    Files.createSymbolicLink(home.resolve("x/latest"), home.resolve("x/2"));
    Files.createSymbolicLink(home.resolve("x/elsewhere"), home.resolve("in/sub"));

    assertThat(find("x")).containsExactly("in/sub/c.txt", "x/1", "x/2");
    assertThat(find("x/**/*.txt")).containsExactly("in/sub/c.txt");
  }

  @Test
  void aLinkKeepsTheNameThatTellsItsCompression() throws IOException {
    Files.createSymbolicLink(home.resolve("corpus.gz"), home.resolve("x/1"));

    assertThat(find("corpus.gz")).containsExactly("corpus.gz");
  }

  @ParameterizedTest
  @CsvSource({"files", "directories", "directories/*/*", "links"})
  void namesThatAreNotUtf8AreRefusedAndNeverMissed(String path) throws Exception {
    String script =
        """
        mkdir -p files directories/$'\\xe9' directories/fine links
        touch files/$'\\xe8' files/$'\\xe9' directories/$'\\xe9'/a directories/fine/a
        ln -s ../files/$'\\xe8' links/1 && ln -s ../files/$'\\xe9' links/2
        """;
    assertThat(new ProcessBuilder("bash", "-ec", script).directory(home.toFile()).start().waitFor())
        .isZero();

    assertThatThrownBy(() -> find(path)).hasMessageContaining("is not UTF-8");
  }

  private List<String> find(String... paths) throws IOException {
    List<String> found = new ArrayList<>();
    List<String> absolute = Stream.of(paths).map(path -> home + "/" + path).toList();
    try (InputFiles files =
        InputFiles.find(
            new LocalStorage(),
            new InputRules(absolute, exclude, false, _ -> false, _ -> false),
            file -> file,
            2,
            new SegmentSpace(1 << 20, home, () -> {}))) {
      skipped = files.skipped();
      files.forEach(file -> found.add(home.relativize(Path.of(file.path())).toString()));
    }
    return found;
  }
}
