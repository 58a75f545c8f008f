package io.wordmill.engine.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.wordmill.engine.sort.SegmentSpace;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Storage;
import io.wordmill.spec.Sizes;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlannerTest {
  @TempDir Path scratch;

  @Test
  void largeFilesAreCutAsInHadoopAndSmallOnesPacked() throws IOException {
    List<String> ranges = new ArrayList<>();
    Planner planner =
        planner(
            100L,
            List.of(
                file("a", 205),
                file("b", 40),
                file("c", 0),
                file("d", 60),
                file("e.gz", 300),
                file("f", 1)));

    int splits =
        planner.split(
            (split, range) ->
                ranges.add(
                    split + ":" + range.file().name() + " " + range.start() + "-" + range.end()));

    assertThat(ranges)
        .containsExactly(
            "0:a 0-100",
            "1:a 100-205",
            "2:b 0-40",
            "2:c 0-0",
            "2:d 0-60",
            "3:e.gz 0-300",
            "4:f 0-1");
    assertThat(splits).isEqualTo(5);
  }

  @ParameterizedTest
  @CsvSource({
    "0, 0, 1, 1",
    "1, 1Mi, 1, 1",
    "1, 1079M, 1, 1",
    "1, 4Gi, 4, 1",
    "1, 10Gi, 9, 2",
    "1024, 1Gi, 256, 16",
    "100, 1T, 9100, 153"
  })
  void defaultsGrowSlowlyWithTheInput(int files, String size, int splits, int partitions)
      throws IOException {
    Planner planner =
        planner(
            null,
            IntStream.range(0, files).mapToObj(i -> file("f" + i, Sizes.parse(size))).toList());

    assertThat(planner.split((_, _) -> {})).isEqualTo(splits);
    assertThat(planner.defaultPartitions()).isEqualTo(partitions);
  }

  @Test
  void tooManySplitsAreRefusedByName() throws IOException {
    Planner planner = planner(1L, List.of(file("a", Long.MAX_VALUE / 2)));

    assertThatThrownBy(() -> planner.split((_, _) -> {}))
        .hasMessageContainingAll("limit of 100000 splits", "--split-size");
  }

  private static FileEntry file(String name, long length) {
    return new FileEntry("/in/" + name, false, length, 0);
  }

  /** Plans a listing alone, as no disk here holds such files. */
  private Planner planner(Long splitSize, List<FileEntry> files) throws IOException {
    Storage listing =
        (Storage)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {Storage.class},
                (_, method, arguments) ->
                    switch (method.getName()) {
                      case "qualify" -> arguments[0];
                      case "stat" -> Optional.of(new FileEntry("/in", true, 0, 0));
                      default -> files;
                    });
    return new Planner(
        InputFiles.find(
            listing,
            new InputRules(List.of("/in"), List.of(), false, _ -> false, _ -> false),
            file -> file,
            1,
            new SegmentSpace(1 << 20, scratch, () -> {})),
        splitSize,
        FileRange::canCut);
  }
}
