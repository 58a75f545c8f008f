package io.wordmill.hadoop.hdfs;

import static java.util.Map.entry;

import io.wordmill.hadoop.HadoopAccess;
import io.wordmill.hadoop.config.SiteFiles;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;

/**
 * The configuration of Hadoop's client: the site's and the job's, over defaults for short tasks.
 */
public final class ClientSettings {
  private static final Map<String, String> DEFAULTS =
      Map.ofEntries(
          // The rest of core-default.xml repeats the client's own constants, and is not parsed.
          entry("hadoop.tmp.dir", "${java.io.tmpdir}/hadoop"),
          entry("dfs.namenode.kerberos.principal.pattern", "*"),

          // Closing a file polls until the NameNode has heard from a DataNode, at first after 400
          // ms. The pauses double, so these add up to about 80 s.
          entry("dfs.client.block.write.locateFollowingBlock.initial.delay.ms", "2"),
          entry("dfs.client.block.write.locateFollowingBlock.max.delay.ms", "2000"),
          entry("dfs.client.block.write.locateFollowingBlock.retries", "50"),

          // Larger packets mean fewer system calls and acknowledgements, and these are still small
          // enough for the young generation. A stream holds 4 MiB.
          entry("dfs.client-write-packet-size", "131072"),
          entry("dfs.client.write.max-packets-in-flight", "32"),

          // A host that is cut off is given up in seconds. A block with no live replica is asked
          // for during about 75 s, and a write goes on with the DataNodes that are left.
          entry("ipc.client.connect.timeout", "10000"),
          entry("ipc.client.rpc-timeout.ms", "60000"),
          entry("dfs.client.socket-timeout", "30000"),
          entry("dfs.datanode.socket.write.timeout", "60000"),
          entry("dfs.client.max.block.acquire.failures", "6"),
          entry("dfs.client.block.write.replace-datanode-on-failure.best-effort", "true"),

          // RetryingProxyProvider ends the retries by the clock, so their number does not matter.
          entry("dfs.client.failover.max.attempts", "1000"),
          entry("dfs.client.retry.max.attempts", "1000"),
          entry("dfs.client.failover.sleep.base.millis", "100"),
          entry("dfs.client.failover.sleep.max.millis", "2000"),

          // A refused ticket is worth one fresh login. A keytab's ticket is renewed before it ends.
          entry("ipc.client.connect.max.retries.on.sasl", "1"),
          entry("hadoop.kerberos.keytab.login.autorenewal.enabled", "true"));

  /** Settings for servers that a client never needs, and that would have it run programs. */
  private static final Map<String, String> FIXED =
      Map.of(
          "hadoop.security.group.mapping",
          OwnGroupMapping.class.getName(),
          "fs.client.resolve.topology.enabled",
          "false");

  private ClientSettings() {}

  /** The defaults that suit Hadoop's own client. Its retries are not ended by the clock. */
  public static Map<String, String> forPrograms() {
    Map<String, String> settings = new TreeMap<>(DEFAULTS);
    settings.keySet().removeIf(key -> key.matches("hadoop.tmp.dir|dfs.client.(failover|retry).*"));
    return settings;
  }

  /** The settings for HDFS. Other file systems also need Hadoop's own list of defaults. */
  public static Configuration of(
      HadoopAccess access, Map<String, String> properties, boolean withHadoopDefaults) {
    Configuration settings =
        SiteFiles.load(
            new Configuration(withHadoopDefaults), SiteFiles.forStorage(access), properties);
    SiteFiles.addTlsSettings(settings, access);
    DEFAULTS.forEach(settings::setIfUnset);
    FIXED.forEach(settings::set);
    if (access.principal() != null) {
      settings.set("hadoop.security.authentication", "kerberos");
    }
    return settings;
  }
}
