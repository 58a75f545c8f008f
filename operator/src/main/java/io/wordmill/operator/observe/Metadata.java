package io.wordmill.operator.observe;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.OwnerReference;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Reads what Jobs and pods have in common. */
final class Metadata {
  private Metadata() {}

  static @Nullable Instant time(@Nullable String text) {
    return text == null ? null : Instant.parse(text);
  }

  static String ownerUid(HasMetadata object) {
    return object.getMetadata().getOwnerReferences().stream()
        .findFirst()
        .map(OwnerReference::getUid)
        .orElse("");
  }

  /** An annotation's value, or 0 if it is not a number. */
  static int number(HasMetadata object, String annotation) {
    String text = object.getMetadata().getAnnotations().getOrDefault(annotation, "");
    return text.matches("\\d{1,9}") ? Integer.parseInt(text) : 0;
  }
}
