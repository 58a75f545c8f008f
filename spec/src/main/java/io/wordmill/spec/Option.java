package io.wordmill.spec;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One option of a count. Its field in a WordCountJob, its flag, its help, its default and its
 * checks all come from this definition: to add an option, add a constant to {@link Input}, {@link
 * Tokenizer} or {@link Output}, and run {@code make generate}.
 */
public final class Option<T> {
  /** How a value is written. */
  public enum Syntax {
    PLAIN,
    /** A list in a WordCountJob, and a flag that may be repeated. */
    LIST,
    /** Bytes, such as {@code 64Mi}. */
    SIZE,
    /** Any text, even one that looks like a flag. */
    LITERAL
  }

  /** The bounds of a number, or of the length of a text or a list. */
  public record Range(long least, long most) {}

  /**
   * The choice that an option belongs to.
   *
   * @param needsIt whether that choice cannot do without the option
   */
  public record Condition<C>(Option<C> option, C value, boolean needsIt) {
    public boolean holds(CountSpec spec) {
      return value.equals(spec.get(option));
    }

    public CountSpec chosenIn(CountSpec spec) {
      return spec.with(option, value);
    }
  }

  private final String group;
  private final String name;
  private final Class<?> type;
  private final String description;

  // Set only while the constant is defined.
  private Syntax syntax = Syntax.PLAIN;
  private List<String> flags = List.of();
  private String label = "";
  private @Nullable T defaultValue;
  private @Nullable Range range;
  private @Nullable Condition<?> condition;
  private boolean isRequired;

  Option(String group, String name, Class<?> type, String description) {
    this.group = group;
    this.name = name;
    this.type = type;
    this.description = description;
  }

  /** Takes names as in {@code "-o --output"}, and what help calls the value. */
  Option<T> flag(String names, String valueLabel) {
    flags = List.of(names.split(" "));
    label = valueLabel;
    return this;
  }

  Option<T> syntax(Syntax value) {
    syntax = value;
    return this;
  }

  Option<T> orElse(T value) {
    defaultValue = value;
    return this;
  }

  Option<T> range(long least, long most) {
    range = new Range(least, most);
    return this;
  }

  /** A WordCountJob must set it. */
  Option<T> required() {
    isRequired = true;
    return this;
  }

  <C> Option<T> onlyFor(Option<C> choice, C value) {
    condition = new Condition<>(choice, value, false);
    return this;
  }

  <C> Option<T> neededBy(Option<C> choice, C value) {
    condition = new Condition<>(choice, value, true);
    return this;
  }

  /** As in {@code encoding}. */
  public String name() {
    return name;
  }

  /** As in {@code input}. */
  public String group() {
    return group;
  }

  /** As in {@code input.encoding}. */
  public String field() {
    return group + "." + name;
  }

  /** The class of a value, or of each value in a list. */
  public Class<?> type() {
    return type;
  }

  public String description() {
    return description;
  }

  public Syntax syntax() {
    return syntax;
  }

  /** Empty for an option that has no flag. */
  public List<String> flags() {
    return flags;
  }

  public String label() {
    return label;
  }

  public @Nullable T defaultValue() {
    return defaultValue;
  }

  public @Nullable Range range() {
    return range;
  }

  public @Nullable Condition<?> condition() {
    return condition;
  }

  public boolean isRequired() {
    return isRequired;
  }

  /** How a message names the option. The command rewrites this, so that the flag comes first. */
  @Override
  public String toString() {
    return flags.isEmpty() ? field() : field() + " (" + flags.getFirst() + ")";
  }
}
