package io.wordmill.mapreduce.shuffle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobConf;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A reducer never takes damaged map output for records. */
final class DamagedOutputTest {
  @Test
  void anyChangedOrMissingByteIsNoticed(@TempDir Path scratch) throws Exception {
    JobConf job = new JobConf(false);
    job.setMapOutputKeyClass(Text.class);
    FileSystem files = FileSystem.getLocal(job).getRaw();
    Path file = scratch.resolve("output");
    var path = new org.apache.hadoop.fs.Path(file.toString());
    try (SegmentWriter writer = new SegmentWriter(files, path, () -> {})) {
      List<List<MapOutputSegment>> spills = new ArrayList<>();
      for (byte letter : new byte[] {'b', 'a'}) {
        writer.write(new byte[] {1, letter, 7}, 2, 1);
        spills.add(List.of(writer.endSegment()));
      }
      writer.writeIndex(spills, 1);
    }
    Callable<String> read =
        () -> {
          StringBuilder keys = new StringBuilder();
          List<MapOutputSegment> segments = SegmentIndex.read(files, path, 0, 1);
          try (MergedGroups groups =
              new MergedGroups(files, segments, new KeyOrder(job), () -> {})) {
            while (groups.next()) {
              keys.append((char) groups.bytes[groups.keyStart + 1]);
            }
          }
          return keys.toString();
        };
    assertThat(read.call()).isEqualTo("ab");

    byte[] whole = Files.readAllBytes(file);
    for (int at = 0; at < whole.length; at++) {
      byte[] changed = whole.clone();
      changed[at] ^= 2;
      Files.write(file, changed);
      assertThatThrownBy(read::call, "byte %d changed", at).isInstanceOf(IOException.class);
      Files.write(file, Arrays.copyOf(whole, at));
      assertThatThrownBy(read::call, "cut at %d", at).isInstanceOf(IOException.class);
    }
  }
}
