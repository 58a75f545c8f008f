package io.wordmill.engine.storage;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sends each path to local disk or to remote storage, which is not started until it is needed. */
public final class RoutingStorage implements Storage {
  private final Storage local = new LocalStorage();
  private final Supplier<Storage> startRemote;
  private @Nullable Storage remote;

  public RoutingStorage(Supplier<Storage> startRemote) {
    this.startRemote = startRemote;
  }

  @Override
  public String qualify(String path) throws IOException {
    return of(path).qualify(path);
  }

  @Override
  public Optional<FileEntry> stat(String path) throws IOException {
    return of(path).stat(path);
  }

  @Override
  public List<FileEntry> list(String directory) throws IOException {
    return of(directory).list(directory);
  }

  @Override
  public InputStream open(String path, long offset) throws IOException {
    return of(path).open(path, offset);
  }

  @Override
  public boolean isBeingWritten(String path) throws IOException {
    return of(path).isBeingWritten(path);
  }

  @Override
  public OutputStream create(String path) throws IOException {
    return of(path).create(path);
  }

  @Override
  public void makeDirectory(String path) throws IOException {
    of(path).makeDirectory(path);
  }

  @Override
  public Optional<DirectoryTree> tree(String path) throws IOException {
    return of(path).tree(path);
  }

  @Override
  public void delete(String path) throws IOException {
    of(path).delete(path);
  }

  private Storage of(String path) {
    return Locations.isRemote(path) ? remote() : local;
  }

  private synchronized Storage remote() {
    if (remote == null) {
      remote = startRemote.get();
    }
    return remote;
  }
}
