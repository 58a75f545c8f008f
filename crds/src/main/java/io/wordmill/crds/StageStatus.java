package io.wordmill.crds;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** How far a stage has come. Its size does not depend on the number of tasks. */
public record StageStatus(
    @JsonPropertyDescription("The number of tasks.") int total,
    @JsonPropertyDescription("The tasks that have succeeded.") int done,
    @JsonPropertyDescription("Attempts that failed, not counting evictions.") int failedAttempts,
    @JsonPropertyDescription("When the stage's Job was created.") @Nullable Instant startTime,
    @JsonPropertyDescription("When the last task was seen to succeed.")
        @Nullable Instant completionTime) {

  public static StageStatus of(int total) {
    return new StageStatus(total, 0, 0, null, null);
  }

  @JsonProperty(access = JsonProperty.Access.READ_ONLY)
  @JsonPropertyDescription("done/total, for kubectl get.")
  public String progress() {
    return done + "/" + total;
  }
}
