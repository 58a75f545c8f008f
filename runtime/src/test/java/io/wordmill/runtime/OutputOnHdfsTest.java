package io.wordmill.runtime;

import static io.wordmill.hadoop.hdfs.TestFiles.read;
import static io.wordmill.hadoop.hdfs.TestFiles.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.wordmill.engine.job.JobContext;
import io.wordmill.engine.job.Progress;
import io.wordmill.engine.job.Resources;
import io.wordmill.engine.job.cluster.ClusterTasks;
import io.wordmill.engine.job.local.LocalJob;
import io.wordmill.engine.storage.DataLostException;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Storage;
import io.wordmill.hadoop.HadoopAccess;
import io.wordmill.hadoop.hdfs.HdfsServers;
import io.wordmill.hadoop.hdfs.TestHdfs;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Input;
import io.wordmill.spec.Output;
import io.wordmill.spec.Sizing;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.StorageType;
import org.apache.hadoop.fs.permission.AclEntry;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.client.HdfsDataOutputStream;
import org.apache.hadoop.hdfs.protocol.HdfsConstants;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs on what only HDFS has: ACLs, policies, quotas, zones, snapshots and mount tables. */
final class OutputOnHdfsTest {
  private static final String CODING = "XOR-2-1-1024k";
  private static final String NEW = "a\t1\nb\t2\n";

  @TempDir static java.nio.file.Path home;
  private static TestHdfs hdfs;
  private static Storage storage;
  private static DistributedFileSystem admin;

  private final Map<String, String> properties = new HashMap<>();
  private String user = "alice";
  private String directory;
  private String input;
  private String output;
  private Path out;
  private Path part;

  @BeforeAll
  static void start() throws Exception {
    hdfs = new TestHdfs(home, TestHdfs.Kind.SINGLE);
    storage = hdfs.storageOf("alice", Map.of());
    admin =
        (DistributedFileSystem)
            FileSystem.newInstance(URI.create(hdfs.uri()), new Configuration(), TestHdfs.SUPERUSER);
    admin.enableErasureCodingPolicy(CODING);
  }

  @AfterAll
  static void stop() throws IOException {
    admin.close();
    hdfs.close();
  }

  @BeforeEach
  void writeOldOutput() throws IOException {
    directory = hdfs.newDirectory(storage);
    input = directory + "/in";
    output = directory + "/out";
    out = new Path(output);
    part = new Path(out, "part-r-00000");
    write(storage, input, "b a b".getBytes(UTF_8));
    storage.makeDirectory(output);
    write(storage, part.toString(), "old\t1\n".getBytes(UTF_8));
  }

  @Test
  void theCommandKeepsOwnerGroupModeAndAcls() throws IOException {
    user = TestHdfs.SUPERUSER;
    admin.modifyAclEntries(new Path(directory), acl("default:user:eve:rwx"));
    for (Path path : List.of(out, part)) {
      admin.setOwner(path, "bob", "analysts");
    }
    admin.setPermission(out, new FsPermission("1750"));
    admin.modifyAclEntries(out, acl("user:carol:r-x,default:group:audit:r-x"));
    admin.setPermission(part, new FsPermission("640"));
    List<?> before = List.of(access(out), access(part));

    new LocalJob(context()).toDirectory();

    assertThat(counts()).isEqualTo(NEW);
    assertThat(List.of(access(out), access(part))).isEqualTo(before);
  }

  @Test
  void tasksWorkInPrivateAndKeepTheModeAndThePolicies() throws IOException {
    admin.setPermission(out, new FsPermission("700"));
    admin.setStoragePolicy(out, "ALL_SSD");
    admin.setErasureCodingPolicy(out, CODING);
    ClusterTasks tasks = new ClusterTasks(context(), "run");

    tasks.plan();
    assertThat(mode(new Path(directory, ".wordmill-run"))).isEqualTo("rwx------");
    tasks.map(0);
    tasks.reduce(0);

    assertThat(counts()).isEqualTo(NEW);
    assertThat(mode(out)).isEqualTo("rwx------");
    for (Path path : List.of(out, part)) {
      assertThat(admin.getStoragePolicy(path).getName()).isEqualTo("ALL_SSD");
      assertThat(admin.getErasureCodingPolicy(path).getName()).isEqualTo(CODING);
    }
  }

  @Test
  void replicationIsKeptUnderAnErasureCodedParent() throws IOException {
    admin.setErasureCodingPolicy(new Path(directory), CODING);
    admin.setErasureCodingPolicy(out, "replication");

    new LocalJob(context()).toDirectory();

    assertThat(counts()).isEqualTo(NEW);
    assertThat(admin.getErasureCodingPolicy(out)).isNull();
    assertThat(admin.getErasureCodingPolicy(part)).isNull();
  }

  @ParameterizedTest
  @ValueSource(strings = {"names", "space", "disk"})
  void aDirectoryWithAQuotaIsRefused(String kind) throws IOException {
    switch (kind) {
      case "names" -> admin.setQuota(out, 100, HdfsConstants.QUOTA_DONT_SET);
      case "space" -> admin.setQuota(out, HdfsConstants.QUOTA_DONT_SET, 1L << 30);
      default -> admin.setQuotaByStorageType(out, StorageType.DISK, 1L << 30);
    }
    assertRefused("has a quota");
  }

  @Test
  void aDirectoryWithSnapshotsIsRefused() throws IOException {
    admin.allowSnapshot(out);
    assertRefused("snapshots");
  }

  @Test
  void aReadOnlyDirectoryIsRefused() throws IOException {
    admin.setPermission(out, new FsPermission("555"));
    assertRefused("read-only");
  }

  @Test
  void aGroupWhoseAccessCannotBeKeptIsRefused() throws IOException {
    admin.setOwner(out, null, "analysts");
    admin.setPermission(out, new FsPermission("750"));
    assertRefused("group analysts");
  }

  @Test
  void anotherUsersOutputUnderTheStickyBitIsRefused() throws IOException {
    admin.setPermission(new Path(directory), new FsPermission("1777"));
    admin.setPermission(out, new FsPermission("777"));
    user = "bob";
    assertRefused("sticky bit");
  }

  @Test
  void aMountPointIsRefused() throws IOException {
    properties.put("fs.viewfs.mounttable.all.link./counts", output);
    output = "viewfs://all/counts";
    assertRefused("mount point");
  }

  @Test
  void theRootOfAnEncryptionZoneIsRefusedAndAnOutputInsideItIsReplaced() throws IOException {
    admin.delete(part, false);
    admin.createEncryptionZone(out, HdfsServers.ENCRYPTION_KEY);
    assertRefused("encryption zone");

    output += "/inside";
    part = new Path(output, part.getName());
    storage.makeDirectory(output);
    new LocalJob(context()).toDirectory();

    assertThat(counts()).isEqualTo(NEW);
    assertThat(admin.getFileStatus(part).isEncrypted()).isTrue();
  }

  @Test
  void aDirectoryAboveMountPointsIsReadWithEachFileOnce() throws IOException {
    String books = hdfs.newDirectory(storage);
    write(storage, books + "/a", "b".getBytes(UTF_8));
    write(storage, directory + "/file", "a b".getBytes(UTF_8));
    properties.put("fs.viewfs.mounttable.all.link./data/books", books);
    properties.put("fs.viewfs.mounttable.all.link./data/deep/again", books);
    properties.put("fs.viewfs.mounttable.all.link./data/file", directory + "/file");
    input = "viewfs://all/data";
    // Viewfs needs the user's group, and the first test in this JVM may have chosen the host's.
    user = System.getProperty("user.name");
    admin.setOwner(new Path(directory), user, null);
    admin.setOwner(out, user, null);

    new LocalJob(context()).toDirectory();
    assertThat(counts()).isEqualTo(NEW);

    try (var _ = admin.append(new Path(directory, "file"))) {
      assertThatThrownBy(() -> new LocalJob(context()).toDirectory())
          .hasMessageContaining("still open for writing");
    }
  }

  @Test
  void aSnapshotOfAFileThatIsStillOpenIsRead() throws IOException {
    Path logs = new Path(hdfs.newDirectory(storage));
    admin.allowSnapshot(logs);
    try (FSDataOutputStream log = admin.create(new Path(logs, "log"))) {
      log.write("b a b\n".getBytes(UTF_8));
      ((HdfsDataOutputStream) log).hsync(EnumSet.of(HdfsDataOutputStream.SyncFlag.UPDATE_LENGTH));
      admin.createSnapshot(logs, "noon");
      log.write("later\n".getBytes(UTF_8));
      log.hflush();
      input = logs + "/.snapshot/noon";

      new LocalJob(context()).toDirectory();
    }

    assertThat(counts()).isEqualTo(NEW);
  }

  @Test
  void aFileWithoutAGoodReplicaIsLostData() throws IOException {
    String block =
        admin
            .getClient()
            .getLocatedBlocks(part.toUri().getPath(), 0)
            .get(0)
            .getBlock()
            .getBlockName();
    try (Stream<java.nio.file.Path> files = Files.walk(home.resolve("data"))) {
      for (java.nio.file.Path replica : files.filter(file -> file.endsWith(block)).toList()) {
        Files.writeString(replica, "bad\t1\n");
      }
    }
    Storage impatient =
        hdfs.storageOf("alice", Map.of("dfs.client.max.block.acquire.failures", "0"));

    assertThatThrownBy(() -> read(impatient, part.toString()))
        .isInstanceOf(DataLostException.class);
  }

  private void assertRefused(String message) throws IOException {
    List<FileEntry> before = storage.list(out.toString());

    assertThatThrownBy(() -> new LocalJob(context()).toDirectory()).hasMessageContaining(message);
    assertThat(storage.list(directory)).map(FileEntry::name).containsExactlyInAnyOrder("in", "out");
    assertThatThrownBy(() -> new ClusterTasks(context(), "run").plan())
        .hasMessageContaining(message);
    assertThat(storage.list(out.toString())).isEqualTo(before);
  }

  @Test
  void aGrowingFileIsReadPastItsListedLengthUpToItsLastWholeLine() throws IOException {
    input = hdfs.newDirectory(storage);
    try (FSDataOutputStream log = admin.create(new Path(input, "log"))) {
      log.write("b a".getBytes(UTF_8));
      log.hflush();
      log.write(" b\nhalf a li".getBytes(UTF_8));
      log.hflush();

      new LocalJob(context(CountSpec.of(List.of(input), output).with(Input.ALLOW_GROWING, true)))
          .toDirectory();
    }

    assertThat(counts()).isEqualTo(NEW);
  }

  private JobContext context() {
    return context(CountSpec.of(List.of(input), output));
  }

  private JobContext context(CountSpec spec) {
    return JobContexts.create(
        spec.with(Output.OVERWRITE, true)
            .with(Sizing.PARTITIONS, 1)
            .withHadoopProperties(properties),
        new HadoopAccess(hdfs.confDir(), user, null, null),
        Resources.fit(1, null),
        Progress.NONE);
  }

  private String counts() throws IOException {
    return new String(read(hdfs.storageOf(user, Map.of()), part.toString()), UTF_8);
  }

  private static List<AclEntry> acl(String entries) {
    return AclEntry.parseAclSpec(entries, true);
  }

  private static String access(Path path) throws IOException {
    return mode(path) + " " + admin.getAclStatus(path);
  }

  private static String mode(Path path) throws IOException {
    return admin.getFileStatus(path).getPermission().toString();
  }
}
