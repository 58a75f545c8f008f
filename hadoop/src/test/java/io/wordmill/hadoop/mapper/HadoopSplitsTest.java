package io.wordmill.hadoop.mapper;

import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.engine.plan.FileRange;
import io.wordmill.engine.storage.FileEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

final class HadoopSplitsTest {
  @Test
  void theLastSplitTakesInARemainderOfUpToATenth() {
    assertThat(lengths("/a", 210, 100)).containsExactly(100L, 110L);
    assertThat(lengths("/a", 211, 100)).containsExactly(100L, 100L, 11L);
  }

  @Test
  void anEmptyFileOrOneThatCannotBeCutIsOneSplit() {
    assertThat(lengths("/a", 0, 100)).containsExactly(0L);
    assertThat(lengths("/a.gz", 500, 100)).containsExactly(500L);
    assertThat(lengths("/a", 500, Long.MAX_VALUE)).containsExactly(500L);
  }

  @Test
  void thePlannersCutsDoNotMoveThem() {
    Random random = new Random(1);
    for (int round = 0; round < 2_000; round++) {
      FileEntry file = new FileEntry("/a", false, 1 + random.nextInt(400), 0);
      int size = 1 + random.nextInt(60);
      List<FileRange> splits = new ArrayList<>();
      for (long start = 0; start < file.length(); ) {
        long end = Math.min(file.length(), start + 1 + random.nextInt(90));
        splits.addAll(HadoopSplits.startingIn(new FileRange(file, start, end), size));
        start = end;
      }

      assertThat(splits).isEqualTo(HadoopSplits.startingIn(FileRange.whole(file), size));
      assertThat(splits.stream().mapToLong(FileRange::length).sum()).isEqualTo(file.length());
    }
  }

  private static List<Long> lengths(String path, long length, long size) {
    FileRange whole = FileRange.whole(new FileEntry(path, false, length, 0));
    return HadoopSplits.startingIn(whole, size).stream().map(FileRange::length).toList();
  }
}
