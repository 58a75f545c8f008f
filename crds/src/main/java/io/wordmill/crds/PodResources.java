package io.wordmill.crds;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Pattern;
import org.jspecify.annotations.Nullable;

/** A container's resources. The patterns leave out exponents, which can take minutes to expand. */
public record PodResources(
    @JsonPropertyDescription("What the scheduler sets aside for a pod.") @Nullable Amounts requests,
    @JsonPropertyDescription("What a pod may use at most.") @Nullable Amounts limits) {

  static final String BYTES = "^([1-9][0-9]{0,17}|[0-9]{1,6}(\\.[0-9]{1,3})?(k|[MGT]|[KMGT]i))$";
  static final String CORES = "^[0-9]{1,7}(m|\\.[0-9]{1,3})?$";

  /** Quantities, as Kubernetes writes them. */
  public record Amounts(
      @JsonPropertyDescription("Cores, such as 2 or 500m.") @Pattern(CORES) @Nullable String cpu,
      @JsonPropertyDescription("Memory, such as 512Mi.") @Pattern(BYTES) @Nullable String memory,
      @JsonPropertyDescription("Local disk, for counts that do not fit in memory.")
          @JsonProperty("ephemeral-storage")
          @Pattern(BYTES)
          @Nullable String ephemeralStorage) {

    public static final Amounts NONE = new Amounts(null, null, null);
  }
}
