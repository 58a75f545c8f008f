package io.wordmill.operator.observe;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.Event;
import java.time.Instant;

/** The latest Warning event about a Job or a pod. */
public record Warning(String uid, String reason, String message, Instant time) {
  public static Warning read(Event event) {
    String time =
        requireNonNullElse(event.getLastTimestamp(), event.getMetadata().getCreationTimestamp());
    return new Warning(
        event.getInvolvedObject().getUid(),
        requireNonNullElse(event.getReason(), ""),
        requireNonNullElse(event.getMessage(), ""),
        Instant.parse(time));
  }
}
