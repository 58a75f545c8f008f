package io.wordmill.e2e.harness;

import static io.wordmill.e2e.harness.Cluster.CLIENT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Pod;
import io.wordmill.crds.MapReduceJob;
import io.wordmill.e2e.programs.Detached;
import io.wordmill.e2e.programs.Sample;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileUtil;

/**
 * Runs Hadoop programs from bash scripts, in which {@code hadoop jar} is {@code wordmill jar
 * --cluster}, or else LocalJobRunner. Relative paths on HDFS are in a home directory for each.
 *
 * <p>$EXAMPLES is the project's jar, $HADOOPS is Hadoop's own, and $SAMPLE holds {@link Sample} and
 * {@link Detached}.
 */
public final class Programs {
  public static final String SAMPLE = Sample.class.getName();
  public static final String DETACHED = Detached.class.getName();

  private static final String POD_FILE =
      """
      apiVersion: wordmill.io/v1alpha1
      kind: MapReduceJob
      spec:
        map: {resources: {requests: {cpu: 50m, memory: 512Mi}}}
        reduce: {resources: {requests: {cpu: 50m, memory: 512Mi}}}
      """;

  private final Sandbox sandbox;
  private final String user;
  private final Path directory = Files.createTempDirectory("e2e-programs");

  Programs(Sandbox sandbox, String user) throws IOException {
    this.sandbox = sandbox;
    this.user = user;
    sandbox.atEnd(() -> FileUtil.fullyDelete(directory.toFile()));
    sandbox.hdfs().share(home());
    sandbox.hdfs().share(home() + "-hadoop");
    Files.writeString(directory.resolve("pods.yaml"), POD_FILE);
    site(Map.of("fs.defaultFS", sandbox.hdfs().servers().uri().toString()));
    try (JarOutputStream jar =
        new JarOutputStream(Files.newOutputStream(directory.resolve("sample.jar")))) {
      for (Class<?> type :
          Stream.of(Sample.class, Detached.class)
              .flatMap(program -> Stream.of(program.getNestMembers()))
              .toList()) {
        String name = type.getName().replace('.', '/') + ".class";
        jar.putNextEntry(new JarEntry(name));
        Files.copy(Path.of("e2e/target/test-classes", name), jar);
      }
    }
  }

  /** The home directory of the programs that run as pods. */
  public String home() {
    return "/user/" + user;
  }

  /** The scripts' working directory. It holds the file of -f, pods.yaml. */
  public Path directory() {
    return directory;
  }

  /** HADOOP_CONF_DIR. */
  public Path confDir() {
    return directory.resolve("conf");
  }

  public Programs site(Map<String, String> properties) throws IOException {
    return site("core-site.xml", properties);
  }

  public Programs site(String file, Map<String, String> properties) throws IOException {
    Configuration site = new Configuration(false);
    properties.forEach(site::set);
    try (OutputStream out =
        Files.newOutputStream(Files.createDirectories(confDir()).resolve(file))) {
      site.writeXml(out);
    }
    return this;
  }

  /** Writes a file in {@code in}, in both home directories. */
  public Programs input(List<String> files) {
    for (int index = 0; index < files.size(); index++) {
      for (String home : List.of(home(), home() + "-hadoop")) {
        sandbox.hdfs().write(home + "/in/" + index, files.get(index).getBytes(UTF_8));
      }
    }
    return this;
  }

  public Command onPods(String script) {
    return run(
        user,
        "\"$ROOT/wordmill\" jar --cluster -n " + sandbox.namespace() + " -f pods.yaml",
        script);
  }

  public CompletableFuture<Command> startOnPods(String script) {
    return CompletableFuture.supplyAsync(() -> onPods(script), Thread::startVirtualThread);
  }

  public Command onHadoop(String script) {
    return run(
        user + "-hadoop",
        "java -Djava.io.tmpdir=\"$PWD\" -XX:+UseSerialGC -XX:TieredStopAtLevel=1 --sun-misc-unsafe-memory-access=allow -cp \"$(\"$ROOT/wordmill\" classpath):$HADOOP_CONF_DIR\" org.apache.hadoop.util.RunJar",
        script);
  }

  /** Runs the script on both, and compares their {@code out}. Returns the run on pods. */
  public Command assertSameOutput(String script) throws IOException {
    Command pods = onPods(script).succeeded();
    assertHasHadoopsOutput(script);
    return pods;
  }

  /** Also checks that no work directory is left. */
  public void assertHasHadoopsOutput(String script) throws IOException {
    onHadoop(script).succeeded();
    assertThat(digests(home() + "/out"))
        .containsKey("/_SUCCESS")
        .hasSizeGreaterThan(1)
        .isEqualTo(digests(home() + "-hadoop/out"));
    assertThat(sandbox.hdfs().list(home())).isEqualTo(sandbox.hdfs().list(home() + "-hadoop"));
  }

  /** The length and CRC32C of each file below a directory on HDFS, and each directory's name. */
  public Map<String, String> digests(String path) throws IOException {
    Map<String, String> digests = new TreeMap<>();
    for (String name : sandbox.hdfs().list(path)) {
      FileStatus file = sandbox.hdfs().status(path + "/" + name);
      if (file.isDirectory()) {
        digests.put("/" + name, "directory");
        digests(path + "/" + name)
            .forEach((inner, digest) -> digests.put("/" + name + inner, digest));
      } else {
        try (CheckedInputStream in =
            new CheckedInputStream(sandbox.hdfs().files().open(file.getPath()), new CRC32C())) {
          digests.put(
              "/" + name,
              in.transferTo(OutputStream.nullOutputStream()) + " " + in.getChecksum().getValue());
        }
      }
    }
    return digests;
  }

  /** Holds first attempts of maps that have begun to write. */
  public Hold holdMappers() {
    return holdMappersUnder(home());
  }

  public Hold holdMappersUnder(String path) {
    return holdMaps(path, "\\d+");
  }

  /** Holds the first attempt of one map. */
  public Hold holdMapper(int number) {
    return holdMaps(home(), "0*" + number);
  }

  private Hold holdMaps(String path, String numbers) {
    return new Hold(
        sandbox,
        "create",
        Pattern.compile(path + "/.*/attempts/attempt_.*_m_" + numbers + "_0/.*"));
  }

  /** Holds first attempts of reduces that have opened their part file. */
  public Hold holdReducers() {
    return holdReducers("\\d+");
  }

  /** The same for some of them. The numbers are a regex. */
  public Hold holdReducers(String numbers) {
    return new Hold(
        sandbox,
        "create",
        Pattern.compile(home() + "/out/_temporary/.*_r_0*" + numbers + "_0/part-r-\\d+"));
  }

  /** Holds first attempts of reduces that have uploaded their part to an object store. */
  public Hold holdUploadLists() {
    return new Hold(sandbox, "create", Pattern.compile(home() + "/.*/uploads/.*_r_\\d+_0"));
  }

  public List<MapReduceJob> jobs() {
    return CLIENT.resources(MapReduceJob.class).inNamespace(sandbox.namespace()).list().getItems();
  }

  public Pod runningPod(String label, String value) {
    return sandbox.runningPod(label + "=" + value);
  }

  private Command run(String hdfsUser, String runner, String script) {
    String start =
        """
        ROOT=$PWD EXAMPLES=$PWD/examples/target/wordmill-examples.jar SAMPLE=sample.jar
        HADOOPS=$PWD/mapreduce/target/outside/programs/hadoop-mapreduce-examples.jar
        export HADOOP_CONF_DIR='%s' HADOOP_USER_NAME='%s'
        cd '%s'
        runner=(%s)
        hadoop() { "${runner[@]}" "${@:2}"; }
        """
            .formatted(confDir(), hdfsUser, directory, runner);
    return Cluster.run("bash", "-euo", "pipefail", "-c", start + script);
  }
}
