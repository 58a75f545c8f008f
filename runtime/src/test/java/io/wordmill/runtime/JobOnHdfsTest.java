package io.wordmill.runtime;

import static io.wordmill.hadoop.hdfs.TestFiles.read;
import static io.wordmill.hadoop.hdfs.TestFiles.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.wordmill.engine.job.JobContext;
import io.wordmill.engine.job.Progress;
import io.wordmill.engine.job.Resources;
import io.wordmill.engine.job.cluster.ClusterTasks;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Storage;
import io.wordmill.examples.WordCount;
import io.wordmill.hadoop.GenericOptions;
import io.wordmill.hadoop.HadoopAccess;
import io.wordmill.hadoop.hdfs.TestHdfs;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Input;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Output;
import io.wordmill.spec.Sizing;
import io.wordmill.spec.Tokenizer;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class JobOnHdfsTest {
  @TempDir static Path home;
  private static TestHdfs hdfs;
  private static Storage storage;
  private static HadoopAccess access;

  private String directory;

  @BeforeAll
  static void start() throws IOException {
    hdfs = new TestHdfs(home, TestHdfs.Kind.SINGLE);
    storage = hdfs.storageOf("alice", Map.of());
    access = new HadoopAccess(hdfs.confDir(), "alice", null, null);
  }

  @AfterAll
  static void stop() {
    hdfs.close();
  }

  @BeforeEach
  void makeInput() throws IOException {
    directory = hdfs.newDirectory(storage);
    write(storage, directory + "/in.txt", "b a b\n".repeat(400_000).getBytes(UTF_8));
  }

  @Test
  void tasksRunAMapperFromHdfsAndLeaveOnlyTheOutput(@TempDir Path scratch) throws IOException {
    CountSpec local = Runs.mapper(scratch, WordCount.TokenMapper.class);
    write(
        storage,
        directory + "/job.jar",
        Files.readAllBytes(Path.of(local.getOrNull(Tokenizer.MAPPER_JAR))));
    CountSpec spec =
        spec(
            Runs.mapper(directory + "/job.jar", local.getOrNull(Tokenizer.MAPPER_CLASS)),
            Map.of("mapred.max.split.size", "1000000"));
    JobContext context = JobContexts.create(spec, access, Resources.fit(2, null), Progress.NONE);
    ClusterTasks tasks = new ClusterTasks(context, "run");

    int splits = tasks.plan().splits();
    for (int split = 0; split < splits; split++) {
      var _ = tasks.map(split);
    }

    assertThat(splits).isGreaterThan(1);
    assertThat(tasks.reduce(0).committed()).isTrue();
    assertThat(counts()).isEqualTo("a\t400000\nb\t800000\n");
    assertThat(storage.list(directory))
        .map(FileEntry::name)
        .containsExactlyInAnyOrder("in.txt", "job.jar", "out");
  }

  @Test
  void aFileThatIsOpenForWritingFailsTheJobUntilItIsClosed() throws IOException {
    CountSpec spec = spec(CountSpec.DEFAULT, Map.of());
    // Nothing is flushed, so the NameNode lists the file as empty.
    try (OutputStream growing = storage.create(directory + "/log.txt")) {
      growing.write("c\n".getBytes(UTF_8));

      assertThatThrownBy(() -> Runs.onWordmill(spec, access))
          .isInstanceOf(JobException.class)
          .hasMessageContaining("log.txt is still open for writing");
    }

    Runs.onWordmill(spec, access);

    assertThat(counts()).isEqualTo("a\t400000\nb\t800000\nc\t1\n");
  }

  @Test
  void hadoopsCommandLinePutsBarePathsOnTheSitesFileSystem() throws IOException {
    GenericOptions site = new GenericOptions(access, List.of(), null, Map.of());

    assertThat(site.locate("/in")).isEqualTo(hdfs.uri() + "/in");
    assertThat(site.locate("in/*.txt")).isEqualTo(hdfs.uri() + "/user/alice/in/*.txt");
    assertThat(storage.qualify(site.locate("hdfs:/in"))).isEqualTo(hdfs.uri() + "/in");
    assertThat(site.locate("file:///in")).isEqualTo("file:///in");
    assertThat(new GenericOptions(access, List.of(), "local", Map.of()).locate("in"))
        .isEqualTo("in");
  }

  private CountSpec spec(CountSpec tokenizer, Map<String, String> properties) {
    return tokenizer
        .with(Input.PATHS, List.of(directory + "/*.txt"))
        .with(Output.PATH, directory + "/out")
        .with(Sizing.PARTITIONS, 1)
        .withHadoopProperties(properties);
  }

  private String counts() throws IOException {
    return new String(read(storage, directory + "/out/part-r-00000"), UTF_8);
  }
}
