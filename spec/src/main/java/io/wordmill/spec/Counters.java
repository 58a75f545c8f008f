package io.wordmill.spec;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** Named totals: the engine's own by {@link Counter#key}, and a Mapper's as {@code group/name}. */
public record Counters(@JsonValue Map<String, Long> values) {
  public static final Counters NONE = new Counters(Map.of());

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public Counters {
    values = Collections.unmodifiableMap(new TreeMap<>(values));
  }

  public long get(Counter counter) {
    return values.getOrDefault(counter.key(), 0L);
  }

  public Counters plus(Counter counter, long amount) {
    return plus(new Counters(Map.of(counter.key(), amount)));
  }

  /** Leaves the counter out if the amount is zero. */
  public Counters plusIfAny(Counter counter, long amount) {
    return amount == 0 ? this : plus(counter, amount);
  }

  public Counters plus(Counters other) {
    Map<String, Long> sums = new TreeMap<>(values);
    other.values.forEach((key, amount) -> sums.merge(key, amount, Long::sum));
    return new Counters(sums);
  }

  /** Leaves out a Mapper's counters, whose names may be corpus text. */
  public Counters builtIn() {
    Map<String, Long> kept = new TreeMap<>(values);
    kept.keySet().removeIf(key -> key.contains("/"));
    return new Counters(kept);
  }
}
