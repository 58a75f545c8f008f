package io.wordmill.engine.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.wordmill.engine.commit.Leftovers;
import io.wordmill.engine.job.cluster.ClusterTasks;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.MemoryStore;
import io.wordmill.engine.storage.ObjectStore;
import io.wordmill.spec.Counter;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

class ObjectCommitTest extends ObjectCommitProtocol {
  private Supplier<ObjectStore> stores = MemoryStore::new;

  @Override
  protected ObjectStore store() {
    return stores.get();
  }

  @Override
  protected String bucket() {
    return "s3://bucket/";
  }

  @Test
  void aStoreThatIgnoresConditionalWritesIsRefusedBeforeAnyCounting() throws IOException {
    stores =
        () ->
            new MemoryStore() {
              @Override
              public synchronized boolean putIfAbsent(String path, Body body) throws IOException {
                delete(List.of(path));
                return super.putIfAbsent(path, body);
              }

              @Override
              public Download get(String path, long start, long end) throws IOException {
                assertThat(path).doesNotContain("/in/");
                return super.get(path, start, end);
              }
            };
    Site site = newSite(Kind.NEW);

    assertFails(site.local()::toDirectory, Reason.OutputRefused, "ignores conditional writes");
    assertFails(site.tasks()::plan, Reason.OutputRefused, "ignores conditional writes");
    assertThat(site.storage().list(site.homePath())).map(FileEntry::name).containsExactly("in");
  }

  @Test
  void overwriteIsRefusedEvenForANewOutput() throws IOException {
    Site site = newSite(Kind.NEW);
    site.overwrite = true;

    assertFails(site.local()::toDirectory, Reason.OutputRefused, "write to a new prefix");
    assertThat(site.storage().list(site.homePath())).map(FileEntry::name).containsExactly("in");
  }

  @Test
  void anOutputIsWrittenAgainOnlyOnceItIsDeleted() throws IOException {
    ObjectSite site = (ObjectSite) newSite(Kind.NEW);
    site.put("out/", "");
    for (int round = 0; round < 3; round++) {
      site.local().toDirectory();
      assertThat(site.parts()).isEqualTo(expected);
      assertFails(site.local()::toDirectory, Reason.OutputExists, "delete it first");
      site.storage().delete(site.outputPath());
    }
    site.assertNothingIsLeft();
  }

  @Test
  void whatAnotherToolWritesDuringTheRunIsLeftAsItIs() throws IOException {
    ObjectSite site = (ObjectSite) newSite(Kind.NEW);
    site.mapAll();
    site.tasks().reduce(0);
    site.put("out/part-r-00000", "theirs");

    assertFails(() -> site.tasks().reduce(1), Reason.OutputExists, "something else");
    site.clean(Site.RUN);
    assertThat(site.parts().values()).containsExactly("theirs");
    assertThat(site.uploads()).isEmpty();
  }

  @Test
  void aRunWhosePartHasExpiredPublishesNothing() throws IOException {
    ObjectSite site = (ObjectSite) newSite(Kind.NEW);
    site.mapAll();
    site.tasks().reduce(0);
    site.store.abort(site.uploads().getFirst());

    assertFails(() -> site.tasks().reduce(1), Reason.WorkDirectoryLost, "lifecycle rule");
    assertThat(site.clean(Site.RUN).committed()).isFalse();
    assertThat(site.parts()).isEmpty();
    site.assertNothingIsLeft();
  }

  @Test
  void credentialsThatExpireInTheCommitDoNotPassForAnAbort() throws IOException {
    stores =
        () ->
            new MemoryStore() {
              @Override
              public synchronized void complete(Upload upload, List<String> etags) {
                throw new JobException(Reason.AuthenticationFailed, "ExpiredToken");
              }
            };

    assertThatThrownBy(newSite(Kind.NEW).local()::toDirectory)
        .hasMessageContainingAll("was cut short", "ExpiredToken", "wordmill clean");
  }

  @Test
  void aSpillThatIsMissingIsMadeAgain() throws IOException {
    ObjectSite site = (ObjectSite) newSite(Kind.NEW);
    site.mapAll();
    String work = site.homePath() + "/.wordmill-" + Site.RUN;
    site.store.delete(
        List.of(
            work + "/spill-0",
            site.store.listObjects(work + "/attempt-spill-1", 1).getFirst().path()));

    site.tasks().reduce(0);

    assertThat(site.tasks().reduce(1).counters().get(Counter.SPILLS_REMADE)).isPositive();
    assertThat(site.parts()).isEqualTo(expected);
  }

  @Test
  void aLeftoverIsRemovedWithItsUploadsEvenWithoutTheRightToListThem() throws IOException {
    MemoryStore store =
        new MemoryStore() {
          @Override
          public synchronized List<Upload> listUploads(String prefix) throws IOException {
            if (!prefix.equals(bucket())) {
              throw new AccessDeniedException(prefix);
            }
            return super.listUploads(prefix);
          }
        };
    stores = () -> store;
    ObjectSite site = (ObjectSite) newSite(Kind.NEW);
    site.mapAll();
    site.tasks().reduce(0);

    List<Leftovers.Leftover> found = Leftovers.find(site.storage(), site.homePath());
    assertThat(found).map(Leftovers.Leftover::run).containsExactly(Site.RUN);
    found.getFirst().remove(site.storage());

    assertThat(Leftovers.find(site.storage(), site.homePath())).isEmpty();
    assertThat(site.uploads()).isEmpty();
  }

  /** These are version 1 of the stored formats, as a run that crashed in its commit leaves them. */
  @Test
  void aStoredCommitIsFinished() throws IOException {
    ObjectSite site = (ObjectSite) newSite(Kind.NEW);
    ObjectStore.Upload upload = site.store.startUpload(site.outputPath() + "/_SUCCESS");
    String etag = site.store.uploadPart(upload, 1, ObjectStore.Body.of(new byte[0]));
    site.put(".wordmill-old/start", "{\"version\":1,\"value\":{\"output\":\"out\",\"slot\":0}}");
    site.put(
        ".wordmill-commits.log/out/0",
        """
        {"version":1,"value":{"run":"old","objects":[{"upload":{"path":"%s","id":"%s"},"etags":["%s"],"length":0}]}}
        """
            .formatted(upload.path(), upload.id(), etag));

    ClusterTasks.clean(site.storage(), site.outputPath(), "old", Progress.NONE);

    assertThat(site.hasSuccess()).isTrue();
    site.assertNothingIsLeft();
    site.put(".wordmill-commits.log/out/1", "{\"version\":2}");
    assertFails(site.local()::toDirectory, Reason.OutputRefused, "later release");
  }

  @Test
  void aCleanUpReportsProgressForEachUpload() throws IOException {
    ObjectSite site = (ObjectSite) newSite(Kind.NEW);
    for (int upload = 0; upload < 20; upload++) {
      ObjectStore.Upload started = site.store.startUpload(site.outputPath() + "/part-" + upload);
      site.put(
          ".wordmill-old/uploads/" + upload,
          "{\"version\":1,\"value\":{\"path\":\"%s\",\"id\":\"%s\"}}"
              .formatted(started.path(), started.id()));
    }
    LongAdder heartbeats = new LongAdder();

    ClusterTasks.clean(
        site.storage(),
        site.outputPath(),
        "old",
        new Progress() {
          @Override
          public void begin(Step step, long totalBytes) {}

          @Override
          public void advance(long bytes) {
            heartbeats.increment();
          }
        });

    assertThat(heartbeats.sum()).isGreaterThan(20);
    site.assertNothingIsLeft();
  }

  private static void assertFails(ThrowingCallable call, Reason reason, String words) {
    assertThatThrownBy(call)
        .hasMessageContaining(words)
        .isInstanceOfSatisfying(JobException.class, e -> assertThat(e.reason()).isEqualTo(reason));
  }
}
