package io.wordmill.engine.job;

import static io.wordmill.engine.job.HookedStorage.CRASH;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.wordmill.engine.NaiveCounter;
import io.wordmill.engine.job.HookedStorage.Crash;
import io.wordmill.engine.job.cluster.ClusterTasks;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class RenameCommitTest extends CommitProtocol {
  @Override
  Site newSite(String... texts) throws IOException {
    return new Site(parent, texts);
  }

  @Override
  boolean canOverwrite() {
    return true;
  }

  @Override
  boolean rollsForward() {
    return false;
  }

  @Override
  void assertNoPartialOutput(Site site) throws IOException {
    if (Files.exists(site.output)) {
      assertThat(site.parts()).isNotEmpty().isIn(old, expected);
      assertThat(site.output.resolve("_SUCCESS")).exists();
    } else if (!old.isEmpty()) {
      assertThat(NaiveCounter.readParts(site.work().resolve("replaced/out"))).isEqualTo(old);
    }
  }

  @Test
  void aCleanUpThatCrashesStillPutsTheOldOutputBack() throws IOException {
    sweep(
        Kind.OVERWRITE,
        (site, operation) -> {
          site.mapAll();
          Files.move(site.output, site.work().resolve("replaced/out"));
          HookedStorage hooked = new HookedStorage(operation, CRASH);
          Throwable crash =
              catchThrowable(
                  () ->
                      ClusterTasks.clean(
                          hooked.storage(), site.output.toString(), Site.RUN, Progress.NONE));
          assertThat(crash instanceof Crash).isEqualTo(hooked.wasReached());

          site.clean(Site.RUN);

          assertThat(site.parts()).isEqualTo(old);
          site.assertNothingIsLeft();
          return hooked;
        });
  }
}
