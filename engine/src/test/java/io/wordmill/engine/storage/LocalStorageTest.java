package io.wordmill.engine.storage;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

class LocalStorageTest extends StorageContract {
  @TempDir Path root;

  @Override
  protected Storage storage() {
    return new LocalStorage();
  }

  @Override
  protected String root() {
    return root.toString();
  }
}
