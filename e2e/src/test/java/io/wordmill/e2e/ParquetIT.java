package io.wordmill.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.crds.Condition;
import io.wordmill.e2e.harness.CountJob;
import io.wordmill.e2e.harness.OnCluster;
import io.wordmill.e2e.harness.Sandbox;
import io.wordmill.engine.output.ColumnarFormat;
import io.wordmill.engine.output.ColumnarFormat.Row;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.LocalStorage;
import io.wordmill.engine.storage.Storage;
import io.wordmill.formats.parquet.ParquetCounts;
import io.wordmill.spec.Compression;
import io.wordmill.spec.Stage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Parquet in and out, through the worker image and HDFS. */
@OnCluster
final class ParquetIT {
  private static final int MAPPERS = 3;
  private static final int REDUCERS = 2;
  private static final List<String> LANGUAGES = List.of("de", "en", "fr");

  @Test
  void mappersShareTheRowGroupsOfOneFileAndReducersWriteEachGroupsCounts(
      Sandbox sandbox, @TempDir Path local) throws IOException {
    Map<String, Long> expected = new TreeMap<>();
    byte[] posts = posts(expected);
    CountJob job = sandbox.job("parquet").file("in/posts.parquet", posts);
    job.with(
        """
        input: {column: word, groupBy: group, where: ["group!=fr"]}
        output: {format: Parquet, compression: Zstd}
        map: {splitSize: "%d"}
        reduce: {partitions: %d}
        """
            .formatted(Math.ceilDiv(posts.length, MAPPERS), REDUCERS));

    job.apply().awaitCondition(Condition.COMPLETE);

    assertThat(job.podsEver(Stage.MAP)).hasSize(MAPPERS);
    assertThat(job.podsEver(Stage.REDUCE)).hasSize(REDUCERS);
    for (int partition = 0; partition < REDUCERS; partition++) {
      String name = "part-r-%05d.parquet".formatted(partition);
      Path part =
          Files.write(local.resolve(name), sandbox.hdfs().read(job.directory() + "/out/" + name));
      assertThat(rowsOf(part)).isNotEmpty().isEqualTo(rowsOf(expected, partition));
    }
  }

  /** About five row groups, with a language in the column "group" and a text in "word". */
  private static byte[] posts(Map<String, Long> counts) throws IOException {
    Random random = new Random(0);
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (ColumnarFormat.Writer writer = ParquetCounts.create(file, true, Compression.Snappy, 0)) {
      for (int row = 0; row < 30_000; row++) {
        String language = LANGUAGES.get(random.nextInt(LANGUAGES.size()));
        List<String> words = random.ints(50, 0, 5000).mapToObj(word -> "w" + word).toList();
        writer.add(new Row(language.getBytes(UTF_8), String.join(" ", words).getBytes(UTF_8), row));
        if (!language.equals("fr")) {
          words.forEach(word -> counts.merge(language + "\t" + word, 1L, Long::sum));
        }
      }
    }
    return file.toByteArray();
  }

  /** Hadoop's hash of a Text is that of its bytes. */
  private static List<String> rowsOf(Map<String, Long> counts, int partition) {
    return counts.keySet().stream()
        .filter(
            key ->
                (Arrays.hashCode(key.getBytes(UTF_8)) & Integer.MAX_VALUE) % REDUCERS == partition)
        .map(key -> key + "\t" + counts.get(key))
        .toList();
  }

  private static List<String> rowsOf(Path part) throws IOException {
    Storage storage = new LocalStorage();
    FileEntry file = storage.stat(part.toString()).orElseThrow();
    List<String> rows = new ArrayList<>();
    try (ColumnarFormat.Reader reader = ParquetCounts.open(storage, file, true)) {
      for (Row row = reader.next(); row != null; row = reader.next()) {
        rows.add(
            new String(row.group(), UTF_8)
                + "\t"
                + new String(row.word(), UTF_8)
                + "\t"
                + row.count());
      }
    }
    return rows;
  }
}
