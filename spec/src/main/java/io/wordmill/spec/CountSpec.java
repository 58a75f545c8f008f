package io.wordmill.spec;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Everything that decides a job's result. It takes any value, so that any stored resource can be
 * read; {@link SpecRules} says whether it can run.
 */
public final class CountSpec {
  public static final CountSpec DEFAULT = new CountSpec(Map.of(), Map.of());

  public static final List<OptionGroup> GROUPS =
      List.of(Input.GROUP, Tokenizer.GROUP, Output.GROUP);

  public static final List<Option<?>> OPTIONS = allOptions();

  /** The JSON that the operator sends to workers, which may be of an earlier release. */
  public record Stored(
      OptionValues input,
      OptionValues tokenizer,
      OptionValues output,
      @Nullable Long splitSize,
      @Nullable Integer partitions,
      Map<String, String> hadoopProperties) {}

  /** Those that differ from their option's default. */
  private final Map<Option<?>, Object> values;

  private final Map<String, String> hadoopProperties;

  private CountSpec(Map<Option<?>, Object> values, Map<String, String> hadoopProperties) {
    this.values = values;
    this.hadoopProperties = hadoopProperties;
  }

  public static CountSpec of(List<String> paths, @Nullable String output) {
    return DEFAULT.with(Input.PATHS, paths).with(Output.PATH, output);
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public static CountSpec of(Stored stored) {
    return DEFAULT
        .with(stored.input())
        .with(stored.tokenizer())
        .with(stored.output())
        .withHadoopProperties(requireNonNullElse(stored.hadoopProperties(), Map.of()))
        .with(Sizing.SPLIT_SIZE, stored.splitSize())
        .with(Sizing.PARTITIONS, stored.partitions());
  }

  @JsonValue
  public Stored stored() {
    return new Stored(
        valuesOf(Input.GROUP),
        valuesOf(Tokenizer.GROUP),
        valuesOf(Output.GROUP),
        getOrNull(Sizing.SPLIT_SIZE),
        getOrNull(Sizing.PARTITIONS),
        hadoopProperties);
  }

  /** The value of an option that has a default, or that the rules require. */
  public <T> T get(Option<T> option) {
    return requireNonNull(getOrNull(option), option.name());
  }

  @SuppressWarnings("unchecked") // Only with() and OptionValues put values in, by their type.
  public <T> @Nullable T getOrNull(Option<T> option) {
    return values.containsKey(option) ? (T) values.get(option) : option.defaultValue();
  }

  /** Whether the option has another value than its default. */
  public boolean isSet(Option<?> option) {
    return values.containsKey(option);
  }

  /** Null stands for the default. */
  public <T> CountSpec with(Option<T> option, @Nullable T value) {
    Map<Option<?>, Object> changed = new HashMap<>(values);
    if (value == null || value.equals(option.defaultValue())) {
      changed.remove(option);
    } else {
      changed.put(option, value);
    }
    return new CountSpec(changed, hadoopProperties);
  }

  /** Adds the values of a group, if there is one. */
  public CountSpec with(@Nullable OptionValues group) {
    Map<Option<?>, Object> changed = new HashMap<>(values);
    changed.putAll(group == null ? Map.of() : group.values());
    return new CountSpec(changed, hadoopProperties);
  }

  /** Settings for Hadoop's client and for a user's Mapper. */
  public Map<String, String> hadoopProperties() {
    return hadoopProperties;
  }

  public CountSpec withHadoopProperties(Map<String, String> properties) {
    return new CountSpec(values, properties);
  }

  public OptionValues valuesOf(OptionGroup group) {
    Map<Option<?>, Object> own = new HashMap<>(values);
    own.keySet().retainAll(group.options());
    return new OptionValues(group, own);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof CountSpec spec && stored().equals(spec.stored());
  }

  @Override
  public int hashCode() {
    return stored().hashCode();
  }

  private static List<Option<?>> allOptions() {
    List<Option<?>> all = new ArrayList<>();
    for (OptionGroup group : GROUPS) {
      all.addAll(group.options());
    }
    all.addAll(List.of(Sizing.SPLIT_SIZE, Sizing.PARTITIONS));
    return List.copyOf(all);
  }
}
