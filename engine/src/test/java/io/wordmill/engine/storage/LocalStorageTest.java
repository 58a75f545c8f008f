package io.wordmill.engine.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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

  @ParameterizedTest
  @CsvSource({"~/out, only a shell", "hdfs:/out, write hdfs:///out", "caf\ufffd, not UTF-8"})
  void aPathThatWouldLeadElsewhereThanMeantIsRefused(String path, String message) {
    assertThatThrownBy(() -> storage().qualify(path)).hasMessageContaining(message);
  }

  @Test
  void aLinkToNothingIsNamedWithItsTarget() throws IOException {
    Path link = Files.createSymbolicLink(root.resolve("latest"), Path.of("gone.log"));

    assertThatThrownBy(() -> storage().open(link.toString(), 0))
        .hasMessageContaining("latest is a link to gone.log");
  }

  @Test
  void aFailedReadNamesItsFile() throws IOException {
    try (InputStream directory = storage().open(root(), 0)) {
      assertThatThrownBy(directory::readAllBytes).hasMessageContaining("cannot read " + root);
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void anOpenFileWithoutANameIsFoundByItsDescriptor() throws Exception {
    Path file = Files.writeString(root.resolve("here-document"), "abc");
    Process holder =
        new ProcessBuilder("cat", "-")
            .redirectError(ProcessBuilder.Redirect.appendTo(file.toFile()))
            .start();
    try {
      Files.delete(file);

      assertThat(storage().stat("/proc/" + holder.pid() + "/fd/2").map(FileEntry::length))
          .contains(3L);
    } finally {
      holder.destroy();
    }
  }
}
