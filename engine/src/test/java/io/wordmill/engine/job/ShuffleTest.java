package io.wordmill.engine.job;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.wordmill.engine.NaiveCounter;
import io.wordmill.engine.job.cluster.ClusterTasks;
import io.wordmill.engine.storage.DataLostException;
import io.wordmill.engine.storage.LocalStorage;
import io.wordmill.engine.storage.Storage;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Failure;
import io.wordmill.spec.Reason;
import io.wordmill.spec.TaskReport;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShuffleTest {
  private static final String[] TEXTS = {"a b c a\n", "b d a e\n"};

  private interface Damage {
    void apply(Path spill) throws IOException;
  }

  @TempDir Path parent;

  @Test
  void aSpillWithAnyByteChangedIsMadeAgain() throws IOException {
    for (int i = 0; i < Files.size(mapped().work().resolve("spill-1")); i++) {
      int position = i;
      assertRemade(
          spill -> {
            byte[] bytes = Files.readAllBytes(spill);
            bytes[position] ^= (byte) (1 << (position % 8));
            Files.write(spill, bytes);
          });
    }
  }

  @Test
  void aSpillThatIsMissingCutOrAnothersIsMadeAgain() throws IOException {
    assertRemade(Files::delete);
    assertRemade(spill -> Files.write(spill, new byte[0]));
    assertRemade(spill -> Files.write(spill, Arrays.copyOf(Files.readAllBytes(spill), 40)));
    assertRemade(
        spill ->
            Files.write(
                spill, Arrays.copyOfRange(Files.readAllBytes(spill), 1, (int) Files.size(spill))));
    assertRemade(spill -> Files.copy(spill.resolveSibling("spill-0"), spill, REPLACE_EXISTING));
  }

  @Test
  void aTransientReadErrorFailsTheAttemptAndRemakesNothing() throws IOException {
    Site site = mapped();
    ClusterTasks tasks =
        new ClusterTasks(site.context(failingToOpenSpill(new IOException("timed out"))), Site.RUN);

    assertThat(Failure.of(catchThrowable(() -> tasks.reduce(0))))
        .isEqualTo(new Failure(Reason.StorageFailed, "timed out"));

    site.tasks().reduce(0);
    assertThat(site.tasks().reduce(1).counters().get(Counter.SPILLS_REMADE)).isZero();
  }

  @Test
  void aSpillWhoseBytesStorageHasLostIsMadeAgain() throws IOException {
    Site site = mapped();
    ClusterTasks tasks =
        new ClusterTasks(
            site.context(failingToOpenSpill(new DataLostException("no replica"))), Site.RUN);

    tasks.reduce(0);

    assertThat(tasks.reduce(1).counters().get(Counter.SPILLS_REMADE)).isEqualTo(2);
    assertThat(site.parts()).isEqualTo(NaiveCounter.parts(NaiveCounter.count(List.of(TEXTS)), 2));
  }

  @Test
  void aSpillIsMadeAgainOnlyOnce() throws IOException {
    Site site = mapped();
    Files.delete(site.work().resolve("spill-1"));
    site.tasks().reduce(0);
    Files.writeString(site.work().resolve("spill-1-remade"), "damaged as well");

    Failure failure = Failure.of(catchThrowable(() -> site.tasks().reduce(1)));

    assertThat(failure.reason()).isEqualTo(Reason.SpillDamaged);
    assertThat(failure.message()).contains("map task 1", "spill-1-remade");
    assertThat(site.output).doesNotExist();
  }

  @Test
  void partitionsThatDoNotAddUpAreNeverCommitted() throws IOException {
    Site site = mapped();
    site.tasks().reduce(0);
    Site other = new Site(parent, TEXTS[0], "a a a a\n");
    other.splitSize = 8L;
    other.partitions = 2;
    other.mapAll();
    Files.copy(other.work().resolve("spill-1"), site.work().resolve("spill-1"), REPLACE_EXISTING);

    Failure failure = Failure.of(catchThrowable(() -> site.tasks().reduce(1)));

    assertThat(failure.reason()).isEqualTo(Reason.CountMismatch);
    assertThat(site.output).doesNotExist();
  }

  private void assertRemade(Damage damage) throws IOException {
    Site site = mapped();
    damage.apply(site.work().resolve("spill-1"));

    site.tasks().reduce(0);
    TaskReport report = site.tasks().reduce(1);

    assertThat(site.parts()).isEqualTo(NaiveCounter.parts(NaiveCounter.count(List.of(TEXTS)), 2));
    assertThat(report.counters().get(Counter.SPILLS_REMADE)).isPositive();
    assertThat(report.counters().get(Counter.WORDS)).isEqualTo(8);
  }

  private static Storage failingToOpenSpill(IOException failure) {
    return (Storage)
        Proxy.newProxyInstance(
            Storage.class.getClassLoader(),
            new Class<?>[] {Storage.class},
            (_, method, arguments) -> {
              if (method.getName().equals("open") && arguments[0].toString().endsWith("spill-1")) {
                throw failure;
              }
              return method.invoke(new LocalStorage(), arguments);
            });
  }

  private Site mapped() throws IOException {
    Site site = new Site(parent, TEXTS);
    site.splitSize = 8L;
    site.partitions = 2;
    site.mapAll();
    return site;
  }
}
