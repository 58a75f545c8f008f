package io.wordmill.engine.text;

import io.wordmill.engine.storage.DirectoryTree;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Local files for reading, with a hand on each stream and on whether a file has a writer. */
record WatchedStorage(UnaryOperator<InputStream> streams, boolean hasWriter) implements Storage {
  WatchedStorage(UnaryOperator<InputStream> streams) {
    this(streams, false);
  }

  @Override
  public InputStream open(String path, long offset) throws IOException {
    return streams.apply(
        path.equals("-") ? InputStream.nullInputStream() : Counting.STORAGE.open(path, offset));
  }

  @Override
  public boolean isBeingWritten(String path) {
    return hasWriter;
  }

  @Override
  public Optional<FileEntry> stat(String path) throws IOException {
    return Counting.STORAGE.stat(path);
  }

  @Override
  public String qualify(String path) {
    return path;
  }

  @Override
  public List<FileEntry> list(String directory) {
    throw new UnsupportedOperationException();
  }

  @Override
  public OutputStream create(String path) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void makeDirectory(String path) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Optional<DirectoryTree> tree(String path) {
    return Optional.empty();
  }

  @Override
  public void delete(String path) {
    throw new UnsupportedOperationException();
  }
}
