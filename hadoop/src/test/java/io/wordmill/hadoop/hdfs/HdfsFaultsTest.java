package io.wordmill.hadoop.hdfs;

import static io.wordmill.hadoop.hdfs.TestFiles.LARGE_BYTES;
import static io.wordmill.hadoop.hdfs.TestFiles.randomBytes;
import static io.wordmill.hadoop.hdfs.TestFiles.read;
import static io.wordmill.hadoop.hdfs.TestFiles.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.wordmill.engine.storage.Storage;
import io.wordmill.hadoop.hdfs.TestHdfs.Command;
import io.wordmill.hadoop.hdfs.TestHdfs.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Tag("servers")
@Timeout(300)
final class HdfsFaultsTest {
  private static final byte[] DATA = randomBytes(LARGE_BYTES);
  private static final int HALF = LARGE_BYTES / 2 + 12_345;
  private static final Map<String, String> IMPATIENT = Map.of("wordmill.hdfs.retry.seconds", "1");

  @TempDir Path home;

  @Test
  void aWriteOutlivesARestartOfTheNameNode() throws Exception {
    try (TestHdfs hdfs = new TestHdfs(home, Kind.SINGLE)) {
      assertWriteWaits(hdfs, Command.STOP_NAMENODE, Command.START_NAMENODE);
    }
  }

  @Test
  void aWriteOutlivesSafeMode() throws Exception {
    try (TestHdfs hdfs = new TestHdfs(home, Kind.SINGLE)) {
      assertWriteWaits(hdfs, Command.ENTER_SAFE_MODE, Command.LEAVE_SAFE_MODE);
    }
  }

  @Test
  void aWriteOutlivesAFailover() throws Exception {
    try (TestHdfs hdfs = new TestHdfs(home, Kind.HIGH_AVAILABILITY)) {
      assertWriteWaits(hdfs, Command.STOP_NAMENODE, Command.ACTIVATE_STANDBY);

      assertThat(hdfs.storageOf("alice", Map.of()).qualify("hdfs:///a")).isEqualTo("hdfs://mill/a");
      assertThat(hdfs.storageOf("alice", Map.of()).list("hdfs://mill/")).hasSize(1);
    }
  }

  @Test
  void openStreamsOutliveADataNode() throws Exception {
    try (TestHdfs hdfs = new TestHdfs(home, Kind.SINGLE)) {
      Storage storage = hdfs.storageOf("alice", Map.of());
      String directory = hdfs.newDirectory(storage);
      write(storage, directory + "/old", DATA);

      try (InputStream old = storage.open(directory + "/old", 0);
          OutputStream fresh = storage.create(directory + "/new")) {
        fresh.write(old.readNBytes(HALF));
        hdfs.run(Command.STOP_DATANODE);
        old.transferTo(fresh);
      }

      assertThat(read(storage, directory + "/new")).isEqualTo(DATA);
    }
  }

  @Test
  void aFaultThatLastsFailsWithTheHostAndTheCause() throws Exception {
    try (TestHdfs hdfs = new TestHdfs(home, Kind.SINGLE)) {
      Storage storage = hdfs.storageOf("alice", IMPATIENT);

      hdfs.run(Command.ENTER_SAFE_MODE);
      assertThatThrownBy(() -> storage.makeDirectory(hdfs.uri() + "/a"))
          .isExactlyInstanceOf(IOException.class)
          .hasMessageContainingAll(hdfs.uri(), "gave up", "safe mode");

      hdfs.run(Command.STOP_NAMENODE);
      assertThatThrownBy(() -> storage.stat(hdfs.uri() + "/a"))
          .isExactlyInstanceOf(IOException.class)
          .hasMessageContainingAll(hdfs.uri(), "gave up");
    }
  }

  private static void assertWriteWaits(TestHdfs hdfs, Command fault, Command repair)
      throws Exception {
    Storage storage = hdfs.storageOf("alice", Map.of());
    String directory = hdfs.newDirectory(storage);
    OutputStream file = storage.create(directory + "/attempt");
    file.write(DATA, 0, HALF);

    hdfs.run(fault);
    FutureTask<Boolean> rest =
        new FutureTask<>(
            () -> {
              file.write(DATA, HALF, DATA.length - HALF);
              file.close();
              return storage
                  .tree(directory)
                  .orElseThrow()
                  .rename(directory + "/attempt", directory + "/spill");
            });
    Thread.ofPlatform().daemon().start(rest);
    await().atMost(Duration.ofMinutes(1)).until(() -> rest.isDone() || isAnyThreadRetrying());
    assertThat(rest).isNotDone();
    hdfs.run(repair);

    assertThat(rest.get()).isTrue();
    assertThat(read(storage, directory + "/spill")).isEqualTo(DATA);
  }

  /** A write's calls to the NameNode come from its stream's own thread. */
  private static boolean isAnyThreadRetrying() {
    return Thread.getAllStackTraces().values().stream()
        .map(Arrays::toString)
        .anyMatch(
            stack -> stack.contains("processWaitTimeAndRetryInfo") && stack.contains("addBlock"));
  }
}
