package io.wordmill.crds;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import java.time.Instant;

/** One pod that failed. */
public record FailedAttempt(
    @JsonPropertyDescription("The stage, such as map.") String stage,
    @JsonPropertyDescription("The task's index in its stage.") int index,
    @JsonPropertyDescription("The pod, whose log may say more.") String pod,
    @JsonPropertyDescription("The cause, in one word.") String reason,
    @JsonPropertyDescription("The cause, for people.") String message,
    @JsonPropertyDescription("When the attempt ended.") Instant time) {}
