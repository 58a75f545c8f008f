package io.wordmill.hadoop.config;

import io.wordmill.hadoop.HadoopAccess;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.net.MalformedURLException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.util.ConfigUtil;

/** Reads Hadoop's XML configuration files, with their includes, final values and variables. */
public final class SiteFiles {
  private SiteFiles() {}

  /** The files in a configuration directory that a file system's client reads. */
  public static List<Path> forStorage(HadoopAccess access) {
    return present(access, Stream.of("core-site.xml", "hdfs-site.xml"));
  }

  /** The files in a configuration directory that a job on Hadoop sees. */
  public static List<Path> forJob(HadoopAccess access) {
    return present(access, Stream.of("core-site.xml", "hdfs-site.xml", "mapred-site.xml"));
  }

  /** Lays the files over a configuration in order, and the properties over them. */
  public static Configuration load(
      Configuration base, List<Path> files, Map<String, String> properties) {
    for (Path file : files) {
      if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
        throw new JobException(Reason.InvalidSpec, "cannot read the configuration file " + file);
      }
      try {
        base.addResource(file.toUri().toURL());
        // Parsing is lazy. Asking for it here lets a failure name its file.
        var _ = base.size();
      } catch (MalformedURLException | RuntimeException e) {
        // The parser's message may quote the file, which may hold passwords.
        throw new JobException(
            Reason.InvalidSpec, file + " is not a well-formed Hadoop configuration file", e);
      }
    }
    properties.forEach(base::set);
    return base;
  }

  /**
   * Adds ssl-client.xml, for swebhdfs:// and the key server of an encryption zone. Hadoop looks for
   * it on the class path, and otherwise takes its properties from the given configuration.
   */
  public static void addTlsSettings(Configuration settings, HadoopAccess access) {
    String name = settings.getTrimmed("hadoop.ssl.client.conf", "ssl-client.xml");
    var _ = load(settings, present(access, Stream.of(name)), Map.of());
  }

  /** Every property that the files and the given properties set, with variables filled in. */
  public static Map<String, String> flatten(List<Path> files, Map<String, String> properties) {
    // This tells every Configuration the old names of the MapReduce properties.
    ConfigUtil.loadResources();
    Configuration merged = load(new Configuration(false), files, properties);
    Map<String, String> values = new TreeMap<>();
    for (Map.Entry<String, String> property : merged) {
      values.put(property.getKey(), merged.get(property.getKey(), property.getValue()));
    }
    return values;
  }

  private static List<Path> present(HadoopAccess access, Stream<String> names) {
    Path confDir = access.confDir();
    if (confDir == null) {
      return List.of();
    }
    // A typing mistake here would quietly turn paths on HDFS into local ones.
    if (access.attended() && !Files.isDirectory(confDir)) {
      throw new JobException(
          Reason.InvalidSpec, "HADOOP_CONF_DIR is " + confDir + ", which is not a directory");
    }
    return names.map(confDir::resolve).filter(Files::exists).toList();
  }
}
