package io.wordmill.engine.job;

import static io.wordmill.engine.job.HookedStorage.CRASH;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.wordmill.engine.NaiveCounter;
import io.wordmill.engine.job.cluster.ClusterTasks;
import io.wordmill.engine.storage.ObjectStore;
import io.wordmill.spec.Failure;
import io.wordmill.spec.Reason;
import io.wordmill.spec.TaskReport;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

/** The sweep on an object store, with the cases that only a store without rename has. */
public abstract class ObjectCommitProtocol extends CommitProtocol {
  private static final Map<String, String> OF_FIRST_TEXT =
      NaiveCounter.parts(NaiveCounter.count(List.of(TEXTS[0])), 2);

  protected abstract ObjectStore store();

  /** Written {@code s3://name/}. */
  protected abstract String bucket();

  @Override
  protected int stride() {
    return 1;
  }

  @Override
  Site newSite(String... texts) throws IOException {
    return new ObjectSite(store(), bucket(), parent, texts);
  }

  @Override
  boolean canOverwrite() {
    return false;
  }

  @Override
  boolean rollsForward() {
    return true;
  }

  @Override
  void assertNoPartialOutput(Site site) throws IOException {
    assertThat(expected).containsAllEntriesOf(site.parts());
    if (((ObjectSite) site).hasSuccess()) {
      assertThat(site.parts()).isEqualTo(expected);
    }
  }

  @Test
  void aTaskThatGoesOnAfterTheCleanUpLeavesNothing() throws IOException {
    sweep(
        Kind.NEW,
        (site, operation) -> {
          HookedStorage hooked = new HookedStorage(operation, () -> site.clean(Site.RUN));
          Throwable failure =
              catchThrowable(
                  () -> {
                    for (int task = 0; task < TASKS; task++) {
                      runTask(site.tasks(hooked), task);
                    }
                  });
          if (reasonOf(failure) == Reason.StorageFailed) {
            // A planner that misses its plan is tried again.
            failure = catchThrowable(() -> site.tasks().plan());
          }
          assertThat(site.parts()).isEqualTo(failure == null ? expected : old);
          assertThat(reasonOf(failure)).isIn(null, Reason.WorkDirectoryLost);
          site.assertNothingIsLeft();
          return hooked;
        });
  }

  @Test
  void aLatePlannerCannotReviveARunThatWasCleanedUp() throws IOException {
    sweep(
        Kind.NEW,
        (site, operation) -> {
          HookedStorage hooked =
              new HookedStorage(
                  operation,
                  () -> {
                    site.tasks().plan();
                    site.clean(Site.RUN);
                  });
          var _ = catchThrowable(() -> site.tasks(hooked).plan());
          if (hooked.wasReached()) {
            assertThat(reasonOf(catchThrowable(site::runAll))).isEqualTo(Reason.WorkDirectoryLost);
            site.assertNothingIsLeft();
          }
          return hooked;
        });
  }

  @Test
  void theNextJobFinishesACommitThatCrashedOrTakesTheOutput() throws IOException {
    sweep(
        Kind.NEW,
        (site, operation) -> {
          site.mapAll();
          site.tasks().reduce(0);
          HookedStorage hooked = new HookedStorage(operation, CRASH);
          var _ = catchThrowable(() -> site.tasks(hooked).reduce(1));
          Throwable next = catchThrowable(() -> countFirstText(site));
          assertThat(reasonOf(next)).isIn(null, Reason.OutputExists);
          assertThat(((ObjectSite) site).hasSuccess()).isTrue();
          assertThat(site.clean(Site.RUN).committed()).isEqualTo(next != null);
          assertThat(site.parts()).isEqualTo(next == null ? OF_FIRST_TEXT : expected);
          return hooked;
        });
  }

  @Test
  void aLateReducerNeverChangesAnOutputThatWasDeletedAndWrittenAgain() throws IOException {
    sweep(
        Kind.NEW,
        (site, operation) -> {
          site.mapAll();
          site.tasks().reduce(0);
          HookedStorage hooked =
              new HookedStorage(
                  operation,
                  () -> {
                    // A commit that has shown nothing yet is finished, and so has to be deleted
                    // too.
                    site.storage().delete(site.outputPath());
                    if (catchThrowable(() -> countFirstText(site)) != null) {
                      site.storage().delete(site.outputPath());
                      countFirstText(site);
                    }
                  });
          var _ = catchThrowable(() -> site.tasks(hooked).reduce(1));
          site.clean(Site.RUN);
          assertThat(site.parts()).isEqualTo(hooked.wasReached() ? OF_FIRST_TEXT : expected);
          site.assertNothingIsLeft();
          return hooked;
        });
  }

  @Test
  void aLateCleanUpNeverAbortsTheUploadsOfALaterJob() throws IOException {
    sweep(
        Kind.NEW,
        (site, operation) -> {
          site.mapAll();
          site.tasks().reduce(0);
          site.tasks(Fault.EVERY_DELETE.from(0)).reduce(1);
          AtomicReference<ClusterTasks> later = new AtomicReference<>();
          HookedStorage hooked =
              new HookedStorage(
                  operation,
                  () -> {
                    site.storage().delete(site.outputPath());
                    later.set(new ClusterTasks(site.context(site.storage()), "later"));
                    for (int task = 0; task < TASKS - 1; task++) {
                      runTask(later.get(), task);
                    }
                  });
          TaskReport last =
              ClusterTasks.clean(site.storage(hooked), site.outputPath(), Site.RUN, Progress.NONE);
          assertCommitted(site, hooked.wasReached() ? later.get().reduce(1) : last);
          return hooked;
        });
  }

  @Test
  void theFenceOfAFailedRunHoldsUntilItsRetryOrSaysThatItIsTooLate() throws IOException {
    sweep(
        Kind.NEW,
        (site, operation) -> {
          site.mapAll();
          site.tasks().reduce(0);
          AtomicReference<Throwable> refusal = new AtomicReference<>();
          HookedStorage hooked =
              new HookedStorage(
                  operation,
                  () ->
                      refusal.set(
                          catchThrowable(
                              () ->
                                  ClusterTasks.fence(
                                      site.storage(), site.outputPath(), Site.RUN, 0))));
          Throwable failure = catchThrowable(() -> site.tasks(hooked).reduce(1));
          if (hooked.wasReached() && refusal.get() == null) {
            assertThat(failure).hasMessageContaining("may not commit");
            assertThat(site.parts()).isEmpty();
            site.retried().plan();
          } else {
            assertThat(reasonOf(refusal.get())).isIn(null, Reason.WorkDirectoryLost);
            assertThat(failure).isNull();
          }
          assertCommitted(site, site.retried().reduce(0));
          return hooked;
        });
  }

  private static void countFirstText(Site site) throws IOException {
    site.paths = List.of(site.homePath() + "/in/0.txt");
    site.local().toDirectory();
  }

  private static Reason reasonOf(Throwable failure) {
    return failure == null ? null : Failure.of(failure).reason();
  }
}
