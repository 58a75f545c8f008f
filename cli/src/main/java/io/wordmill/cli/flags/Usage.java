package io.wordmill.cli.flags;

import static picocli.CommandLine.Model.UsageMessageSpec.SECTION_KEY_OPTION_LIST;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import picocli.CommandLine.Help;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Builds what a command takes, in the order in which its help lists it. */
public final class Usage {
  private static final Flag<Boolean> HELP = Flag.toggle("-h --help", "Show this help.");

  private final CommandSpec command = CommandSpec.create();
  private final SequencedMap<String, List<OptionSpec>> byHeading = new LinkedHashMap<>();

  public Usage(String description) {
    command.usageMessage().description(description).sortOptions(false).abbreviateSynopsis(true);
  }

  /** Takes exactly one argument that is not a flag. */
  public Usage operand(String label, String help) {
    return operands(label, "0", "1", help);
  }

  /** Takes any number of them. */
  public Usage operands(String label, String help) {
    return operands(label, "0..*", "0..*", help);
  }

  /** Starts a group in the help. Once there is one, every flag must come under a heading. */
  public Usage heading(String heading) {
    byHeading.put(heading, new ArrayList<>());
    return this;
  }

  public Usage flags(Flag<?>... flags) {
    for (Flag<?> flag : flags) {
      add(flag.option().build());
    }
    return this;
  }

  public Usage synopsis(String synopsis) {
    command.usageMessage().customSynopsis(synopsis);
    return this;
  }

  public Usage footer(String... lines) {
    command.usageMessage().footerHeading("%n").footer(lines);
    return this;
  }

  public CommandSpec build() {
    add(HELP.option().usageHelp(true).build());
    if (!byHeading.isEmpty()) {
      command.usageMessage().sectionMap().put(SECTION_KEY_OPTION_LIST, this::listByHeading);
    }
    return command;
  }

  private void add(OptionSpec option) {
    command.addOption(option);
    if (!byHeading.isEmpty()) {
      byHeading.lastEntry().getValue().add(option);
    }
  }

  private String listByHeading(Help help) {
    StringBuilder text = new StringBuilder();
    byHeading.forEach(
        (heading, options) ->
            text.append("\n" + heading + ":\n" + help.optionListExcludingGroups(options)));
    return text.toString();
  }

  private Usage operands(String label, String index, String arity, String help) {
    command.addPositional(
        PositionalParamSpec.builder()
            .type(List.class)
            .auxiliaryTypes(String.class)
            .index(index)
            .arity(arity)
            .required(arity.equals("1"))
            .paramLabel(label)
            .description(help)
            .build());
    return this;
  }
}
