package io.wordmill.hadoop.config;

import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A Hadoop property by its current name and its deprecated ones, which old scripts still use. */
record Property(List<String> names) {
  static Property of(String... names) {
    return new Property(List.of(names));
  }

  String name() {
    return names.getFirst();
  }

  @Nullable String text(Map<String, String> properties) {
    List<String> values =
        names.stream().map(properties::get).filter(Objects::nonNull).distinct().toList();
    if (values.size() > 1) {
      throw invalid("has another value under its old name " + names.get(1) + ": set only one");
    }
    if (values.isEmpty()) {
      return null;
    }
    if (values.getFirst().contains("${")) {
      throw invalid("holds a variable: give its value");
    }
    return values.getFirst();
  }

  @Nullable Long number(Map<String, String> properties) {
    String text = text(properties);
    try {
      return text == null ? null : Long.valueOf(text.strip());
    } catch (NumberFormatException e) {
      throw invalid("must be a whole number, without a unit");
    }
  }

  @Nullable Boolean flag(Map<String, String> properties) {
    String text = text(properties);
    if (text == null) {
      return null;
    }
    return switch (text.strip().toLowerCase(Locale.ROOT)) {
      case "true" -> true;
      case "false" -> false;
      default -> throw invalid("must be true or false");
    };
  }

  JobException invalid(String complaint) {
    return new JobException(Reason.InvalidSpec, name() + " " + complaint);
  }
}
