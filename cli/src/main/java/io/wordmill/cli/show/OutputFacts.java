package io.wordmill.cli.show;

import io.wordmill.cli.terminal.Amounts;
import io.wordmill.cli.terminal.CounterSummary;
import io.wordmill.engine.commit.FinishedOutput;
import io.wordmill.engine.commit.Provenance;
import io.wordmill.engine.storage.Locations;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Input;
import io.wordmill.spec.Option;
import io.wordmill.spec.Tokenizer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;

/** What a report says about how an output was made. It gives no absolute local path. */
final class OutputFacts {
  private OutputFacts() {}

  /** The inputs, and each setting under the name of its flag. */
  static Map<String, String> settings(FinishedOutput output) {
    Map<String, String> facts = new LinkedHashMap<>();
    Provenance provenance = output.provenance();
    if (provenance != null) {
      facts.put(
          "Input",
          provenance.inputs().stream().map(OutputFacts::shortPath).collect(Collectors.joining(", "))
              + (provenance.moreInputs() > 0
                  ? " and " + Amounts.count(provenance.moreInputs()) + " more"
                  : ""));
    }
    if (provenance == null || !provenance.isKnown()) {
      facts.put("Settings", "not recorded");
      return facts;
    }
    facts.put(label(Tokenizer.TYPE), Tokenizer.Type.Whitespace.name());
    for (Option<?> option : CountSpec.OPTIONS) {
      String value = provenance.settings().get(option.field());
      if (value != null) {
        String shown =
            option.type() == Boolean.class ? "yes" : value.isBlank() ? '"' + value + '"' : value;
        facts.put(
            label(option),
            Provenance.isPath(option) ? shortPath(value) : withoutDirectories(shown));
      }
    }
    return facts;
  }

  static Map<String, String> counters(Counters counters) {
    Map<String, String> facts = new LinkedHashMap<>();
    for (Counter counter : Counter.values()) {
      if (counters.get(counter) != 0) {
        facts.put(
            CounterSummary.name(counter), CounterSummary.value(counter, counters.get(counter)));
      }
    }
    CounterSummary.ofMapper(counters)
        .forEach((name, amount) -> facts.put(name, Amounts.count(amount)));
    return facts;
  }

  private static String label(Option<?> option) {
    String name = option.flags().isEmpty() ? option.name() : option.flags().getLast().substring(2);
    return Character.toUpperCase(name.charAt(0)) + name.substring(1).replace('-', ' ');
  }

  /** A test of the field {@code @file} may spell out a directory. */
  private static String withoutDirectories(String setting) {
    return setting.replaceAll("(@file!?[=~]\\^?)(/[^/,\\[(]+)+/", "$1…/");
  }

  private static String shortPath(String path) {
    if (path.equals(Input.STANDARD_INPUT)) {
      return "standard input";
    }
    boolean isAbsolute = path.startsWith("/") || path.startsWith("file:");
    return isAbsolute ? "…/" + Locations.name(path.replaceFirst("/+$", "")) : path;
  }
}
