package io.wordmill.crds;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.wordmill.spec.Limits;
import org.jspecify.annotations.Nullable;

/** The reduce stage. */
public record ReduceSettings(
    @JsonPropertyDescription(
            "The number of part files. Chosen from the input's size if unset: 1 up to 4 GiB.")
        @Min(1)
        @Max(Limits.PARTITIONS)
        @Nullable Integer partitions,
    @JsonPropertyDescription(PARALLELISM) @Min(1) @Max(MAX_PARALLELISM)
        @Nullable Integer parallelism,
    @JsonPropertyDescription(RESOURCES) @Nullable PodResources resources,
    @JsonPropertyDescription(POD) @Nullable PodSettings pod)
    implements StageSettings {

  public static final ReduceSettings DEFAULT = new ReduceSettings(null, null, null, null);
}
