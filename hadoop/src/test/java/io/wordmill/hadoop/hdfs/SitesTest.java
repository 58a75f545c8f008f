package io.wordmill.hadoop.hdfs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.engine.storage.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Sites' settings, through the built command: the tests' class path has more than users get. */
@Tag("servers")
@Timeout(600)
final class SitesTest {
  private static final String OVERLOAD = "org.apache.hadoop.fs.viewfs.ViewFileSystemOverloadScheme";
  private static final String VIEW_DFS = "org.apache.hadoop.hdfs.ViewDistributedFileSystem";
  private static final String TABLE = "fs.viewfs.mounttable.localhost.";

  @TempDir static Path home;
  private static TestHdfs hdfs;

  @TempDir Path confDir;
  private final Configuration site = new Configuration(false);
  private final Map<String, String> variables = new HashMap<>();
  private Storage direct;

  /** A new directory, without the scheme and the host. */
  private String top;

  private record Ran(int code, String output) {}

  @BeforeAll
  static void start() throws IOException {
    hdfs = new TestHdfs(home, TestHdfs.Kind.TLS);
  }

  @AfterAll
  static void stop() {
    hdfs.close();
  }

  @BeforeEach
  void writeInput() throws IOException {
    direct = hdfs.storageOf("alice", Map.of());
    top = hdfs.newDirectory(direct).substring(hdfs.uri().length());
    for (String name : List.of("a", "b", "c")) {
      direct.makeDirectory(uri(name));
      TestFiles.write(direct, uri(name + "/text"), (name + "\n").getBytes(UTF_8));
    }
    site.set("fs.defaultFS", hdfs.uri());
  }

  @ParameterizedTest
  @ValueSource(strings = {OVERLOAD, VIEW_DFS})
  void inputAndOutputGoThroughTheMountTableOnce(String client) throws Exception {
    site.set("fs.hdfs.impl", client);
    // Each hides the other's target, so a path that went through twice would be back at its start.
    site.set(TABLE + "link." + top + "/a", uri("b"));
    site.set(TABLE + "link." + top + "/b", uri("a"));
    site.set(TABLE + "linkFallback", hdfs.uri() + "/");

    assertThat(counts(uri("a"), "hdfs://" + top + "/c")).isEqualTo("b\t1\nc\t1\n");
    assertThat(counts(uri("*/text"))).isEqualTo("a\t1\nb\t1\nc\t1\n");
    assertThat(counts(hdfs.uri() + top)).isEqualTo("a\t1\nb\t1\nc\t1\n");
    succeed("wordcount", top + "/b", top + "/a/out");
    succeed("count", uri("c"), "-o", uri("beside"));

    assertThat(TestFiles.read(direct, uri("b/out/part-r-00000"))).asString().isEqualTo("a\t1\n");
    assertThat(TestFiles.read(direct, uri("beside/part-r-00000"))).asString().isEqualTo("c\t1\n");
    assertThat(succeed("show", uri("a/out"))).startsWith("a\t1\n");
  }

  @Test
  void aMountTableMayBeAFileOnHdfsAndHaveANameOfItsOwn() throws Exception {
    Configuration table = new Configuration(false);
    table.set("fs.viewfs.mounttable.company.link./data", uri("b"));
    try (var file = direct.create(uri("mount-table.1.xml"))) {
      table.writeXml(file);
    }
    site.set("fs.hdfs.impl", OVERLOAD);
    site.set("fs.viewfs.mounttable.path", uri("mount-table.1.xml"));

    assertThat(counts("hdfs://company/data", uri("a"), uri("b"))).isEqualTo("a\t1\nb\t1\n");
    assertThat(wordmill("count", "hdfs://company/other").output).contains("does not exist");
  }

  @Test
  void aClientThatWordmillLacksIsRefused() throws Exception {
    site.set("fs.hdfs.impl", "com.example.CachingFileSystem");

    Ran ran = wordmill("count", uri("a"));

    assertThat(ran.code).isEqualTo(2);
    assertThat(ran.output).contains("fs.hdfs.impl is com.example.CachingFileSystem");
  }

  @Test
  void webHdfsIsRead() throws Exception {
    String directory = hdfs.webUri("webhdfs") + top;

    assertThat(counts(directory + "/a", directory + "/[bc]/*")).isEqualTo("a\t1\nb\t1\nc\t1\n");
    assertThat(wordmill("count", directory + "/none").output).contains("does not exist");
  }

  @Test
  void aServerIsTrustedOnlyThroughSslClientXml() throws Exception {
    String input = hdfs.webUri("swebhdfs") + top + "/a";
    assertThat(wordmill("count", input).output).contains("PKIX");

    Files.copy(hdfs.confDir().resolve("ssl-client.xml"), confDir.resolve("ssl-client.xml"));

    assertThat(counts(input)).isEqualTo("a\t1\n");
  }

  @Test
  void aProxyUserHasItsOwnRightsIfTheNameNodeAllowsIt() throws Exception {
    variables.put("HADOOP_PROXY_USER", "bob");
    assertThat(counts(uri("a"))).isEqualTo("a\t1\n");
    assertThat(wordmill("count", uri("a"), "-o", uri("out")).output)
        .contains("permission denied", "user=bob");

    variables.put("HADOOP_PROXY_USER", "carol");
    assertThat(wordmill("count", uri("a")).output).contains("not allowed to impersonate carol");
  }

  private String uri(String path) {
    return hdfs.uri() + top + "/" + path;
  }

  private String counts(String... inputs) throws Exception {
    List<String> arguments = new ArrayList<>(List.of("count", "--quiet"));
    arguments.addAll(List.of(inputs));
    return succeed(arguments.toArray(String[]::new));
  }

  private String succeed(String... arguments) throws Exception {
    Ran ran = wordmill(arguments);
    assertThat(ran.code).as(ran.output).isZero();
    return ran.output;
  }

  /** The first call builds the command, if its sources have changed. */
  private Ran wordmill(String... arguments) throws Exception {
    HdfsServers.store(site, confDir.resolve("core-site.xml"));
    ProcessBuilder command = new ProcessBuilder("../wordmill").redirectErrorStream(true);
    command.command().addAll(List.of(arguments));
    command.environment().put("HADOOP_CONF_DIR", confDir.toString());
    command.environment().put("HADOOP_USER_NAME", "alice");
    command.environment().putAll(variables);
    Process process = command.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Ran(process.waitFor(), output);
  }
}
