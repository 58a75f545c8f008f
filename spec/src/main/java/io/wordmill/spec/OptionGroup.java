package io.wordmill.spec;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Defines the options under one field of a WordCountJob. Their order is part of {@code
 * status.run.specHash}, so never reorder them.
 */
public final class OptionGroup {
  private final String name;
  private final List<Option<?>> options = new ArrayList<>();

  OptionGroup(String name) {
    this.name = name;
  }

  public String name() {
    return name;
  }

  public List<Option<?>> options() {
    return Collections.unmodifiableList(options);
  }

  <T> Option<T> value(String field, Class<T> type, String description) {
    return add(new Option<T>(name, field, type, description));
  }

  Option<String> text(String field, String description) {
    return value(field, String.class, description).range(1, Limits.OPTION_CHARS);
  }

  Option<Boolean> toggle(String field, String flag, String description) {
    return value(field, Boolean.class, description).flag(flag, "").orElse(false);
  }

  Option<List<String>> list(String field, String description) {
    return add(new Option<List<String>>(name, field, String.class, description))
        .syntax(Option.Syntax.LIST)
        .range(0, Limits.LIST_ITEMS)
        .orElse(List.of());
  }

  private <T> Option<T> add(Option<T> option) {
    options.add(option);
    return option;
  }
}
