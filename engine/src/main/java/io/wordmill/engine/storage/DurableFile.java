package io.wordmill.engine.storage;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A new local file that is on disk once closed. It syncs as it grows, so that closing is quick. */
final class DurableFile extends OutputStream {
  private static final long SYNC_EVERY_BYTES = 4 << 20;

  private final Path path;
  private final FileChannel channel;
  private final OutputStream out;
  private long unsyncedBytes;
  private @Nullable Thread syncing;

  /** The kernel reports a failed write to only one sync, so a background failure must be kept. */
  private volatile @Nullable IOException syncFailure;

  DurableFile(Path path) throws IOException {
    this.path = path;
    this.channel = FileChannel.open(path, CREATE_NEW, WRITE);
    this.out = Channels.newOutputStream(channel);
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int start, int length) throws IOException {
    try {
      out.write(bytes, start, length);
    } catch (IOException e) {
      throw named(e);
    }
    unsyncedBytes += length;
    if (unsyncedBytes >= SYNC_EVERY_BYTES && (syncing == null || !syncing.isAlive())) {
      unsyncedBytes = 0;
      syncing = Thread.ofPlatform().daemon().start(this::sync);
    }
  }

  @Override
  public void close() throws IOException {
    if (!channel.isOpen()) {
      return;
    }
    try (channel) {
      sync();
    }
    IOException failure = syncFailure;
    if (failure != null) {
      throw named(failure);
    }
  }

  private synchronized void sync() {
    try {
      if (channel.isOpen()) {
        channel.force(false);
      }
    } catch (IOException e) {
      syncFailure = e;
    }
  }

  private IOException named(IOException cause) {
    return new IOException("cannot write " + path + ": " + cause.getMessage(), cause);
  }
}
