package io.wordmill.hadoop.mapper;

import io.wordmill.engine.storage.Storage;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import io.wordmill.spec.Tokenizer;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** A local copy of the user's jar, and of the jars in its {@code lib/}, as Hadoop unpacks them. */
final class MapperJar implements Closeable {
  private final Path scratch;
  private final List<Path> copies = new ArrayList<>();

  private MapperJar(Path scratch) {
    this.scratch = scratch;
  }

  static MapperJar fetch(Storage storage, String path, Path scratch) throws IOException {
    String qualified = storage.qualify(path);
    if (storage.stat(qualified).filter(entry -> !entry.isDirectory()).isEmpty()) {
      throw new JobException(
          Reason.InputNotFound, Tokenizer.MAPPER_JAR + " is not a file: " + path);
    }
    MapperJar jar = new MapperJar(scratch);
    try {
      jar.copyLibraries(jar.copy(storage.open(qualified, 0)));
      return jar;
    } catch (IOException | RuntimeException e) {
      jar.close();
      if (e instanceof ZipException) {
        throw new JobException(Reason.MapperFailed, path + " is not a jar, or is damaged", e);
      }
      throw e;
    }
  }

  URL[] classPath() throws IOException {
    URL[] urls = new URL[copies.size()];
    for (int i = 0; i < urls.length; i++) {
      urls[i] = copies.get(i).toUri().toURL();
    }
    return urls;
  }

  @Override
  public void close() throws IOException {
    for (Path copy : copies) {
      Files.deleteIfExists(copy);
    }
  }

  private void copyLibraries(Path jar) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      for (ZipEntry entry : Collections.list(zip.entries())) {
        if (entry.getName().startsWith("lib/") && entry.getName().endsWith(".jar")) {
          var _ = copy(zip.getInputStream(entry));
        }
      }
    }
  }

  private Path copy(InputStream content) throws IOException {
    try (content) {
      Path copy = Files.createTempFile(scratch, "wordmill-mapper", ".jar");
      copies.add(copy);
      try (var file = Files.newOutputStream(copy)) {
        content.transferTo(file);
      }
      return copy;
    }
  }
}
