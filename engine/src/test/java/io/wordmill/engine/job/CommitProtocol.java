package io.wordmill.engine.job;

import static io.wordmill.engine.job.HookedStorage.CRASH;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.wordmill.engine.NaiveCounter;
import io.wordmill.engine.commit.Leftovers;
import io.wordmill.engine.commit.Leftovers.Leftover;
import io.wordmill.engine.job.HookedStorage.Crash;
import io.wordmill.engine.job.cluster.ClusterTasks;
import io.wordmill.engine.job.local.LocalJob;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Storage;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Failure;
import io.wordmill.spec.Reason;
import io.wordmill.spec.TaskReport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What holds for every committer. Each test is repeated for every storage operation of a run. */
abstract class CommitProtocol {
  static final String[] TEXTS = {"a b c a\n", "b d a e\n"};
  static final int TASKS = 5;

  /** Where nothing can be overwritten, each kind writes a new output. */
  enum Kind {
    NEW,
    OVERWRITE,
    OVERWRITE_WITH_TOP
  }

  /** Runs one trial, and returns the storage that it hooked. */
  interface Trial {
    HookedStorage run(Site site, int operation) throws IOException;
  }

  @TempDir Path parent;
  Map<String, String> old;
  Map<String, String> expected;

  abstract Site newSite(String... texts) throws IOException;

  abstract boolean canOverwrite();

  /** What a reader may find at any moment. */
  abstract void assertNoPartialOutput(Site site) throws IOException;

  /** Whether a clean-up finishes a commit that was stopped halfway, and does not undo it. */
  abstract boolean rollsForward();

  /** One in so many operations is tried. */
  int stride() {
    return 1;
  }

  @Test
  void aTaskThatCrashesIsRetried() throws IOException {
    sweep(
        List.of(Kind.NEW, Kind.OVERWRITE, Kind.OVERWRITE_WITH_TOP),
        (site, operation) -> {
          HookedStorage hooked = new HookedStorage(operation, CRASH);
          int crashed = runUntilCrash(site, site.storage(hooked));
          assertNoPartialOutput(site);

          TaskReport last = null;
          for (int task = Math.min(crashed, TASKS - 1); task < TASKS; task++) {
            last = runTask(site.tasks(), task);
          }

          assertCommitted(site, last);
          return hooked;
        });
  }

  @Test
  void aTaskThatPausesUntilAfterTheCommitChangesNothing() throws IOException {
    sweep(
        List.of(Kind.NEW, Kind.OVERWRITE),
        (site, operation) -> {
          HookedStorage hooked =
              new HookedStorage(operation, () -> assertCommitted(site, site.runAll()));

          TaskReport last = null;
          for (int task = 0; task < TASKS; task++) {
            last = runTask(site.tasks(hooked), task);
          }

          assertCommitted(site, last);
          return hooked;
        });
  }

  @Test
  void aTaskThatIsOvertakenByItsTwinGivesTheSameReport() throws IOException {
    sweep(
        List.of(Kind.NEW, Kind.OVERWRITE_WITH_TOP),
        (site, operation) -> {
          int[] task = {0};
          AtomicReference<TaskReport> twin = new AtomicReference<>();
          HookedStorage hooked =
              new HookedStorage(operation, () -> twin.set(runTask(site.tasks(), task[0])));

          TaskReport last = null;
          for (; task[0] < TASKS; task[0]++) {
            last = runTask(site.tasks(hooked), task[0]);
            assertThat(twin.getAndSet(null)).isIn(null, last);
          }

          assertCommitted(site, last);
          return hooked;
        });
  }

  @Test
  void aTaskThatLosesAReplyIsRetried() throws IOException {
    sweep(
        Kind.OVERWRITE,
        (site, operation) -> {
          HookedStorage hooked = HookedStorage.losingReplyOf(operation);
          TaskReport last = null;
          for (int task = 0; task < TASKS; task++) {
            try {
              last = runTask(site.tasks(hooked), task);
            } catch (IOException e) {
              assertThat(e).hasMessage("Connection reset");
              last = runTask(site.tasks(), task);
            }
          }
          assertCommitted(site, last.leftBehind() == null ? last : site.clean(Site.RUN));
          return hooked;
        });
  }

  @Test
  void cleaningUpAfterACrashLeavesTheOldOutputOrTheNew() throws IOException {
    sweep(
        Kind.OVERWRITE,
        (site, operation) -> {
          HookedStorage hooked = new HookedStorage(operation, CRASH);
          runUntilCrash(site, site.storage(hooked));

          TaskReport report = site.clean(Site.RUN);

          assertThat(site.parts()).isEqualTo(report.committed() ? expected : old);
          site.assertNothingIsLeft();
          return hooked;
        });
  }

  @Test
  void cleaningUpUnderARunningReducerFencesIt() throws IOException {
    sweep(
        Kind.OVERWRITE,
        (site, operation) -> {
          site.mapAll();
          site.tasks().reduce(0);
          AtomicReference<TaskReport> cleaned = new AtomicReference<>();
          HookedStorage hooked =
              new HookedStorage(operation, () -> cleaned.set(site.clean(Site.RUN)));

          Throwable failure = catchThrowable(() -> site.tasks(hooked).reduce(1));

          boolean isCommitted = cleaned.get() == null || cleaned.get().committed();
          assertThat(failure == null ? null : Failure.of(failure).reason())
              .isEqualTo(isCommitted ? null : Reason.WorkDirectoryLost);
          assertThat(site.parts()).isEqualTo(isCommitted ? expected : old);
          site.assertNothingIsLeft();
          return hooked;
        });
  }

  @Test
  void ofTwoJobsWithOneOutputExactlyOneWins() throws IOException {
    sweep(
        List.of(Kind.NEW, Kind.OVERWRITE),
        (site, operation) -> {
          site.mapAll();
          site.tasks().reduce(0);
          site.paths = List.of(site.homePath() + "/in/0.txt");
          ClusterTasks rival = new ClusterTasks(site.context(site.storage()), "rival");
          rival.plan();
          rival.map(0);
          rival.reduce(0);
          List<Throwable> outcomes = new ArrayList<>();
          HookedStorage hooked =
              new HookedStorage(
                  operation, () -> outcomes.add(catchThrowable(() -> rival.reduce(1))));

          Throwable own = catchThrowable(() -> site.tasks(hooked).reduce(1));
          Throwable rivals =
              hooked.wasReached() ? outcomes.getFirst() : catchThrowable(() -> rival.reduce(1));
          site.clean(Site.RUN);
          site.clean("rival");

          assertThat(own == null).isNotEqualTo(rivals == null);
          assertThat(Failure.of(own == null ? rivals : own).reason())
              .isEqualTo(Reason.OutputExists);
          assertThat(site.parts())
              .isEqualTo(
                  own == null
                      ? expected
                      : NaiveCounter.parts(NaiveCounter.count(List.of(TEXTS[0])), 2));
          site.assertNothingIsLeft();
          return hooked;
        });
  }

  enum Fault {
    ONE_OPERATION,
    LOST_REPLY,
    EVERY_DELETE,
    EVERY_RENAME_OR_COMPLETION,
    EVERYTHING;

    /**
     * A commit renames the old output, the new one and the work directory, and deletes three parts.
     */
    int leastOperations() {
      return this == ONE_OPERATION || this == EVERYTHING ? 6 : 3;
    }

    /**
     * Whether it can stop a commit halfway, so that only a later clean-up gets the output right.
     */
    boolean canStopCommit() {
      return this == EVERY_RENAME_OR_COMPLETION || this == EVERYTHING;
    }

    HookedStorage from(int operation) {
      return switch (this) {
        case ONE_OPERATION ->
            new HookedStorage(
                operation,
                () -> {
                  throw new IOException("No space left on device");
                });
        case LOST_REPLY -> HookedStorage.losingReplyOf(operation);
        case EVERY_DELETE -> HookedStorage.failingFrom(operation, "delete.*");
        case EVERY_RENAME_OR_COMPLETION -> HookedStorage.failingFrom(operation, "rename|complete");
        case EVERYTHING -> HookedStorage.failingFrom(operation, ".*");
      };
    }
  }

  @ParameterizedTest
  @EnumSource
  void forTheCommandFailedMeansOldAndSucceededMeansNew(Fault fault) throws IOException {
    sweep(
        Kind.OVERWRITE,
        fault.leastOperations(),
        (site, operation) -> {
          HookedStorage hooked = fault.from(operation);
          List<String> warnings = new ArrayList<>();

          Throwable failure =
              catchThrowable(
                  () ->
                      new LocalJob(site.context(site.storage(hooked)), warnings::add)
                          .toDirectory());

          assertThat(failure == null || (hooked.wasReached() && fault != Fault.EVERY_DELETE))
              .isTrue();
          boolean isUndecided =
              failure != null && rollsForward() && failure.getMessage().contains("was cut short");
          assertThat(!isUndecided || fault.canStopCommit()).isTrue();
          if (!isUndecided
              && (site.storage().stat(site.outputPath()).isPresent() || !fault.canStopCommit())) {
            assertThat(site.parts()).isEqualTo(failure == null ? expected : old);
          }
          for (Leftover left : Leftovers.find(site.storage(), site.homePath())) {
            assertThat(warnings).singleElement().asString().contains(left.run(), "wordmill clean");
            left.remove(site.storage());
          }
          boolean isCommitted =
              isUndecided
                  ? site.storage().stat(site.outputPath() + "/_SUCCESS").isPresent()
                  : failure == null;
          assertThat(site.parts()).isEqualTo(isCommitted ? expected : old);
          site.assertNothingIsLeft();
          return hooked;
        });
  }

  @ParameterizedTest
  @EnumSource
  void forTheLastReducerFailedMeansOldAndSucceededMeansNew(Fault fault) throws IOException {
    sweep(
        Kind.OVERWRITE,
        fault.leastOperations(),
        (site, operation) -> {
          site.mapAll();
          site.tasks().reduce(0);
          HookedStorage hooked = fault.from(operation);
          AtomicReference<TaskReport> report = new AtomicReference<>();

          Throwable failure = catchThrowable(() -> report.set(site.tasks(hooked).reduce(1)));

          if (failure == null) {
            assertThat(site.parts()).isEqualTo(expected);
            assertThat(report.get().committed()).isTrue();
            assertThat(report.get().counters().get(Counter.SPILLS_REMADE)).isZero();
            if (report.get().leftBehind() == null) {
              site.assertNothingIsLeft();
            }
          } else {
            assertThat(Failure.of(failure).reason()).isEqualTo(Reason.StorageFailed);
          }
          boolean isCommitted = site.clean(Site.RUN).committed();
          if (failure == null || !rollsForward() || !fault.canStopCommit()) {
            assertThat(isCommitted).isEqualTo(failure == null);
          }
          assertThat(site.parts()).isEqualTo(isCommitted ? expected : old);
          site.assertNothingIsLeft();
          return hooked;
        });
  }

  @Test
  void aCleanUpThatFailsStillReportsTheCommit() throws IOException {
    Site site = newSite(Kind.OVERWRITE);
    site.mapAll();
    site.tasks().reduce(0);
    Storage undeletable = site.storage(Fault.EVERY_DELETE.from(0));

    TaskReport reduced = new ClusterTasks(site.context(undeletable), Site.RUN).reduce(1);

    assertThat(reduced.leftBehind()).isEqualTo("Input/output error");
    assertThat(ClusterTasks.clean(undeletable, site.outputPath(), Site.RUN, Progress.NONE))
        .isEqualTo(reduced);
  }

  private void sweep(List<Kind> kinds, Trial trial) throws IOException {
    for (Kind kind : kinds) {
      if (kind != Kind.OVERWRITE || canOverwrite()) {
        sweep(kind, trial);
      }
    }
  }

  void sweep(Kind kind, Trial trial) throws IOException {
    sweep(kind, 6, trial);
  }

  private void sweep(Kind kind, int leastOperations, Trial trial) throws IOException {
    int operation = stride() / 10;
    while (trial.run(newSite(kind), operation).wasReached()) {
      operation += stride();
    }
    assertThat(operation).isGreaterThanOrEqualTo(leastOperations);
  }

  Site newSite(Kind kind) throws IOException {
    Site site = newSite(TEXTS);
    site.splitSize = 8L;
    site.partitions = 2;
    site.overwrite = kind != Kind.NEW && canOverwrite();
    site.top = kind == Kind.OVERWRITE_WITH_TOP ? 3 : null;
    old = site.overwrite ? site.writeOldOutput() : Map.of();
    expected =
        NaiveCounter.parts(
            site.top == null
                ? NaiveCounter.count(List.of(TEXTS))
                : Map.of("a", 3L, "b", 2L, "c", 1L),
            2);
    return site;
  }

  /** Returns the task that crashed, or one past the last. */
  static int runUntilCrash(Site site, Storage storage) throws IOException {
    int task = 0;
    try {
      for (; task < TASKS; task++) {
        runTask(new ClusterTasks(site.context(storage), Site.RUN), task);
      }
    } catch (Crash _) {
      // The point of the test.
    }
    return task;
  }

  static TaskReport runTask(ClusterTasks tasks, int task) throws IOException {
    return switch (task) {
      case 0 -> tasks.plan();
      case 1, 2 -> tasks.map(task - 1);
      default -> tasks.reduce(task - 3);
    };
  }

  void assertCommitted(Site site, TaskReport last) throws IOException {
    assertThat(last.committed()).isTrue();
    assertThat(last.counters().get(Counter.WORDS)).isEqualTo(8);
    assertThat(last.counters().get(Counter.SPILLS_REMADE)).isZero();
    assertThat(site.parts()).isEqualTo(expected);
    assertThat(site.storage().list(site.outputPath()))
        .map(FileEntry::name)
        .containsExactlyInAnyOrder("_SUCCESS", "_SUMMARY.json", "part-r-00000", "part-r-00001");
    site.assertNothingIsLeft();
  }
}
