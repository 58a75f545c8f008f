package io.wordmill.worker;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeytabsTest {
  @Test
  void onlyAKeytabPassesAndAnotherSecretIsNotQuoted(@TempDir Path mount) throws IOException {
    Path keytab = Files.write(mount.resolve("keytab"), new byte[] {5, 2});
    Path password = Files.writeString(mount.resolve("password"), "hunter2");

    assertThatCode(() -> Keytabs.require(keytab)).doesNotThrowAnyException();
    assertThatThrownBy(() -> Keytabs.require(password))
        .hasMessageContaining("not hold a keytab")
        .hasMessageNotContaining("hunter2");
  }
}
