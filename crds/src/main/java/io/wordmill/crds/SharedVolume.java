package io.wordmill.crds;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Default;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import io.fabric8.generator.annotation.Size;

/** Storage for teams without HDFS. A mount elsewhere could replace the worker's own code. */
public record SharedVolume(
    @JsonPropertyDescription("A PersistentVolumeClaim that all workers can write at once.")
        @Required
        @Size(min = 1, max = 253)
        String claimName,
    @JsonPropertyDescription("Where it is mounted: /data, /mnt or a directory below them.")
        @Default(DEFAULT_MOUNT_PATH)
        @Size(max = 253)
        @Pattern("^/(data|mnt)(/[A-Za-z0-9_][A-Za-z0-9_.-]*)*$")
        String mountPath) {

  static final String DEFAULT_MOUNT_PATH = "/data";

  public SharedVolume {
    mountPath = requireNonNullElse(mountPath, DEFAULT_MOUNT_PATH);
  }
}
