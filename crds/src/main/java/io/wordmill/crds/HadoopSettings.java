package io.wordmill.crds;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How workers reach HDFS. The operator only names these things; it never reads them. */
public record HadoopSettings(
    @JsonPropertyDescription(
            "A ConfigMap with core-site.xml, hdfs-site.xml and, for Kerberos, krb5.conf.")
        @Size(min = 1, max = 253)
        @Nullable String configMap,
    @JsonPropertyDescription(
            "Hadoop properties, which override the ConfigMap's. Put no secret here.")
        @Size(max = 256)
        @JsonInclude(JsonInclude.Include.NON_EMPTY)
        Map<String, String> properties,
    @JsonPropertyDescription("The HDFS user, where there is no Kerberos.") @Size(min = 1, max = 253)
        @Nullable String user,
    @JsonPropertyDescription("Log in from a keytab, and renew the ticket.")
        @Nullable Kerberos kerberos) {

  public static final HadoopSettings NONE = new HadoopSettings(null, Map.of(), null, null);

  private static final String ADDRESS_KEYS =
      "fs\\.defaultFS|dfs\\.(nameservices|(ha|namenode|client\\.failover)\\..*)";

  /** A Kerberos login. */
  public record Kerberos(
      @JsonPropertyDescription("The principal, such as etl@EXAMPLE.COM.")
          @Required
          @Size(min = 1, max = 1_024)
          String principal,
      @JsonPropertyDescription("The Secret that holds the keytab.")
          @Required
          @Size(min = 1, max = 253)
          String secretName,
      @JsonPropertyDescription("The keytab's key in the Secret.")
          @Default(DEFAULT_KEY)
          @Size(min = 1, max = 253)
          String key) {

    static final String DEFAULT_KEY = "keytab";

    public Kerberos {
      key = requireNonNullElse(key, DEFAULT_KEY);
    }
  }

  public HadoopSettings {
    properties =
        Collections.unmodifiableMap(new TreeMap<>(requireNonNullElse(properties, Map.of())));
  }

  /** Keeps only the properties that locate HDFS, because any other might be a secret. */
  public HadoopSettings withOnlyAddresses() {
    Map<String, String> addresses = new TreeMap<>(properties);
    addresses.keySet().removeIf(key -> !key.matches(ADDRESS_KEYS));
    return new HadoopSettings(configMap, addresses, user, kerberos);
  }
}
