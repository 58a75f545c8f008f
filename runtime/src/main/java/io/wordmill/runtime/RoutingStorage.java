package io.wordmill.runtime;

import io.wordmill.engine.storage.DirectoryTree;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.LocalStorage;
import io.wordmill.engine.storage.Locations;
import io.wordmill.engine.storage.Storage;
import io.wordmill.hadoop.HadoopAccess;
import io.wordmill.hadoop.hdfs.HadoopStorage;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Picks the storage for each path by its scheme. Remote storage is not started until it is needed.
 */
public final class RoutingStorage implements Storage {
  private final Storage local = new LocalStorage();
  private final Supplier<Storage> startRemote;
  private @Nullable Storage remote;

  public RoutingStorage(Supplier<Storage> startRemote) {
    this.startRemote = startRemote;
  }

  public static Storage of(Map<String, String> hadoopProperties, HadoopAccess access) {
    return new RoutingStorage(() -> HadoopStorage.create(hadoopProperties, access));
  }

  @Override
  public String qualify(String path) throws IOException {
    return storageOf(path).qualify(path);
  }

  @Override
  public Optional<FileEntry> stat(String path) throws IOException {
    return storageOf(path).stat(path);
  }

  @Override
  public List<FileEntry> list(String directory) throws IOException {
    return storageOf(directory).list(directory);
  }

  @Override
  public InputStream open(String path, long offset) throws IOException {
    return storageOf(path).open(path, offset);
  }

  @Override
  public boolean isBeingWritten(String path) throws IOException {
    return storageOf(path).isBeingWritten(path);
  }

  @Override
  public OutputStream create(String path) throws IOException {
    return storageOf(path).create(path);
  }

  @Override
  public void makeDirectory(String path) throws IOException {
    storageOf(path).makeDirectory(path);
  }

  @Override
  public Optional<DirectoryTree> tree(String path) throws IOException {
    return storageOf(path).tree(path);
  }

  @Override
  public void delete(String path) throws IOException {
    storageOf(path).delete(path);
  }

  private Storage storageOf(String path) {
    return Locations.isRemote(path) ? remote() : local;
  }

  private synchronized Storage remote() {
    if (remote == null) {
      remote = startRemote.get();
    }
    return remote;
  }
}
