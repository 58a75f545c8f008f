package io.wordmill.engine.objects;

import static java.util.Objects.requireNonNull;

import io.wordmill.engine.sort.ScratchFile;
import io.wordmill.engine.storage.ObjectStore;
import io.wordmill.engine.storage.ObjectStore.Body;
import io.wordmill.engine.storage.ObjectStore.Upload;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes one object, and uploads its parts in the background. A part waits in a scratch file, so
 * its size is not bound by the memory budget, nor the object's size by 10,000 small parts.
 */
public final class ObjectWriter extends OutputStream {
  /** Starts the writer's upload, and aborts it if it is never completed. */
  public interface Owner {
    Upload startUpload(String path) throws IOException;

    /** The store no longer has the upload. Throws the cause, if it is known. */
    default void explainLostUpload() throws IOException {}
  }

  private static final long PART_BYTES = 16 << 20;
  private static final int PARTS_IN_FLIGHT = 4;

  private record Part(ScratchFile file, Transfer<String> etag) {}

  private final ObjectStore store;
  private final String path;
  private final Owner owner;
  private final boolean staysPending;
  private final Deque<Part> inFlight = new ArrayDeque<>();
  private final List<String> etags = new ArrayList<>();
  private ScratchFile current = newScratchFile();
  private @Nullable Upload upload;
  private @Nullable PendingObject pending;
  private long length;
  private boolean isClosed;

  private ObjectWriter(ObjectStore store, String path, Owner owner, boolean staysPending)
      throws IOException {
    this.store = store;
    this.path = path;
    this.owner = owner;
    this.staysPending = staysPending;
  }

  /** Closing makes the object visible. Nobody else may write to its path. */
  public static ObjectWriter visibleOnClose(ObjectStore store, String path, Owner owner)
      throws IOException {
    return new ObjectWriter(store, path, owner, false);
  }

  /** Closing leaves the object {@link #pending}. */
  public static ObjectWriter pendingOnClose(ObjectStore store, String path, Owner owner)
      throws IOException {
    return new ObjectWriter(store, path, owner, true);
  }

  /**
   * The first 4,000 parts are equal, as some stores demand. Then the size doubles every 1,000, so
   * that the 10,000 which S3 allows hold 2 TiB.
   */
  static long partBytes(int index) {
    return PART_BYTES << Math.max(index / 1000 - 3, 0);
  }

  /** Call once it has been closed without an error. */
  public PendingObject pending() {
    return requireNonNull(pending);
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int start, int count) throws IOException {
    try {
      for (int done = 0; done < count; ) {
        if (room() == 0) {
          sendCurrentPart();
          current = newScratchFile();
        }
        int step = (int) Math.min(count - done, room());
        current.appending().write(bytes, start + done, step);
        done += step;
      }
      length += count;
    } catch (IOException | RuntimeException e) {
      // Closing must not publish an object with a gap.
      release();
      throw e;
    }
  }

  @Override
  public void close() throws IOException {
    if (isClosed) {
      return;
    }
    try {
      if (upload == null && !staysPending) {
        var _ = store.putIfAbsent(path, bodyOf(current));
        return;
      }
      sendCurrentPart();
      awaitAllBut(0);
      pending = new PendingObject(requireNonNull(upload), List.copyOf(etags), length);
      if (!staysPending) {
        pending.complete(store);
      }
    } finally {
      release();
    }
  }

  private long room() {
    return partBytes(etags.size() + inFlight.size()) - current.size();
  }

  private void sendCurrentPart() throws IOException {
    if (upload == null) {
      upload = owner.startUpload(path);
    }
    awaitAllBut(PARTS_IN_FLIGHT - 1);
    Upload started = upload;
    int number = etags.size() + inFlight.size() + 1;
    Body body = bodyOf(current);
    inFlight.add(new Part(current, new Transfer<>(() -> store.uploadPart(started, number, body))));
  }

  private void awaitAllBut(int parts) throws IOException {
    while (inFlight.size() > parts) {
      try {
        etags.add(inFlight.element().etag().await());
      } catch (NoSuchFileException e) {
        owner.explainLostUpload();
        throw e;
      }
      inFlight.remove().file().close();
    }
  }

  private void release() throws IOException {
    isClosed = true;
    while (!inFlight.isEmpty()) {
      inFlight.element().etag().cancel();
      inFlight.remove().file().close();
    }
    current.close();
  }

  private static Body bodyOf(ScratchFile file) {
    return new Body(file.size(), () -> file.reading(0, file.size()));
  }

  private static ScratchFile newScratchFile() throws IOException {
    return new ScratchFile(Path.of(System.getProperty("java.io.tmpdir")));
  }
}
