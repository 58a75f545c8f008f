package io.wordmill.engine.job;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.security.auth.module.UnixSystem;
import io.wordmill.engine.storage.DirectoryTree;
import io.wordmill.engine.storage.LocalStorage;
import io.wordmill.engine.storage.Permissions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KeptPermissionsTest {
  private static final Map<String, Integer> ACCESS_ACL = Map.of("group::", 0, "user:4711:", 5);
  private static final Map<String, Integer> DEFAULT_ACL =
      Map.of(
          "default:user::",
          7,
          "default:group::",
          0,
          "default:group:4712:",
          5,
          "default:mask::",
          5,
          "default:other::",
          0);

  private final DirectoryTree tree = new LocalStorage().tree("/").orElseThrow();
  private Site site;

  @BeforeEach
  void writeOldOutput(@TempDir Path parent) throws IOException {
    site = new Site(parent, "a a");
    site.overwrite = true;
    site.writeOldOutput();
  }

  @ParameterizedTest
  @CsvSource({"700, true", "700, false", "3770, true", "3770, false"})
  void anOverwriteKeepsTheModeOwnerAndGroup(String mode, boolean isCommand) throws IOException {
    UnixSystem user = new UnixSystem();
    // Only root can give a directory away, or to a group that it is not in.
    boolean isRoot = user.getUid() == 0;
    long group = isRoot ? 4712 : Arrays.stream(user.getGroups()).max().orElse(user.getGid());
    Files.setAttribute(site.output, "unix:uid", isRoot ? 4711 : (int) user.getUid());
    Files.setAttribute(site.output, "unix:gid", (int) group);
    Files.setAttribute(site.output, "unix:mode", Integer.parseInt(mode, 8));
    Map<String, Object> before = Files.readAttributes(site.output, "unix:mode,uid,gid");

    overwrite(isCommand);

    assertThat(Files.readAttributes(site.output, "unix:mode,uid,gid")).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anOverwriteKeepsAcls(boolean isCommand) throws IOException {
    Map<String, Integer> both = new HashMap<>(ACCESS_ACL);
    both.putAll(DEFAULT_ACL);
    set(site.output, 0750, both);
    for (int part = 0; part < 3; part++) {
      set(site.output.resolve("part-r-0000" + part), 0640, ACCESS_ACL);
    }
    Permissions part = permissions("part-r-00000");

    overwrite(isCommand);

    assertThat(permissions(".").accessAcl()).containsAllEntriesOf(ACCESS_ACL);
    assertThat(permissions(".").defaultAcl()).isEqualTo(DEFAULT_ACL);
    assertThat(permissions("part-r-00000")).isEqualTo(part);
    assertThat(part.accessAcl()).containsAllEntriesOf(ACCESS_ACL);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void partsInAnEmptyDirectoryGetWhatAnyNewFileThereWould(boolean isCommand) throws IOException {
    new LocalStorage().delete(site.output.toString());
    set(Files.createDirectory(site.output), 02750, DEFAULT_ACL);
    Path probe = Files.createFile(site.output.resolve("probe"));
    Permissions ofNewFile = permissions("probe");
    Files.delete(probe);

    overwrite(isCommand);

    assertThat(permissions("part-r-00000")).isEqualTo(ofNewFile);
    assertThat(ofNewFile.accessAcl()).containsEntry("group:4712:", 5);
  }

  @Test
  void theParentsDefaultAclOpensNothingThatWasClosed() throws IOException {
    set(site.home, 0755, DEFAULT_ACL);

    overwrite(false);

    for (String name : new String[] {".", "part-r-00000", "_SUCCESS", "_SUMMARY.json"}) {
      assertThat(permissions(name).entries()).containsOnlyKeys("user::", "group::", "other::");
    }
  }

  @Test
  void newPartsAreAsClosedAsTheMostClosedOldOne() throws IOException {
    set(site.output.resolve("part-r-00002"), 0600, Map.of());
    set(site.output.resolve("_SUCCESS"), 0644, Map.of());

    overwrite(true);

    assertThat(permissions("part-r-00000").mode()).isEqualTo(0600);
    assertThat(permissions("_SUMMARY.json").mode()).isEqualTo(0600);
    assertThat(permissions("_SUCCESS").mode()).isEqualTo(0644);
  }

  @Test
  void theWorkDirectoryIsPrivateAndAChangeDuringTheRunIsKept() throws IOException {
    site.mapAll();
    assertThat(tree.permissions(site.work().toString()).mode() & 0777).isEqualTo(0700);
    set(site.output, 0710, Map.of());

    site.tasks().reduce(0);

    assertThat(permissions(".").mode()).isEqualTo(0710);
  }

  @ParameterizedTest
  @CsvSource({"640, 600", "664, 644", "604, 600", "644, 644"})
  void nobodyGainsWhenAGroupCannotBeKept(String old, String narrowed) {
    Permissions given = Permissions.of("ann", "staff", Integer.parseInt(old, 8), Map.of());

    assertThat(Integer.toOctalString(given.forGroup("guests").mode())).isEqualTo(narrowed);
  }

  private void overwrite(boolean isCommand) throws IOException {
    if (isCommand) {
      site.local().toDirectory();
    } else {
      site.runAll();
    }
    assertThat(site.parts()).containsValues("a\t2\n");
  }

  private Permissions permissions(String name) throws IOException {
    return tree.permissions(site.output.resolve(name).toString());
  }

  private void set(Path path, int mode, Map<String, Integer> acl) throws IOException {
    tree.setPermissions(path.toString(), Permissions.of("", "", mode, acl));
  }
}
