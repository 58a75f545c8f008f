package io.wordmill.engine.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.wordmill.engine.base.Parallel;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ReadMemoryTest {
  private static final int MIB = 1 << 20;

  private final List<Long> left = new CopyOnWriteArrayList<>();
  private final ReadMemory memory = new ReadMemory(256 * MIB, bytes -> left.add(bytes / MIB));

  @Test
  void aLargeWindowComesOffTheBudgetAndAnOrdinaryOneDoesNot() throws IOException {
    ReadMemory.Window window = memory.new Window();
    window.growTo(8 * MIB, "a.zst");
    assertThat(left).isEmpty();
    window.growTo(128 * MIB, "a.zst");
    assertThat(left).containsExactly(128L);
    assertThatThrownBy(() -> window.growTo(256 * MIB, "a.zst"))
        .hasMessageContainingAll("a.zst", "256 MiB", "(--memory) of 293Mi");
  }

  @Test
  void aSecondLargeWindowWaitsForTheFirst() throws Exception {
    ReadMemory.Window first = memory.new Window();
    first.growTo(128 * MIB, "a.zst");
    FutureTask<?> second = startAndSeeWait(_ -> memory.new Window().growTo(64 * MIB, "b.xz"));
    first.release();
    second.get();
    assertThat(left).containsExactly(128L);
  }

  @Test
  void theOldestLineGrowsAndTakesAWindowWhileOthersWait() throws Exception {
    memory.new Window().growTo(128 * MIB, "a.zst");
    ReadMemory.Line oldest = memory.new Line();
    oldest.growTo(4 * MIB);
    FutureTask<?> second = startAndSeeWait(_ -> memory.new Line().growTo(8 * MIB));
    oldest.growTo(64 * MIB);
    memory.new Window().growTo(8 * MIB, "b.zst");
    assertThat(second).isNotDone();
    oldest.release();
    second.get();
    assertThat(left).endsWith(32L);
  }

  private static FutureTask<?> startAndSeeWait(Parallel.Task claim) {
    FutureTask<?> task =
        new FutureTask<>(
            () -> {
              claim.run(0);
              return true;
            });
    Thread thread = Thread.ofPlatform().daemon().start(task);
    await().until(() -> thread.getState() == Thread.State.WAITING);
    return task;
  }
}
