package io.wordmill.cli.flags;

import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** Builds what a command takes, in the order in which its help lists it. */
public final class Usage {
  private static final Flag<Boolean> HELP = Flag.toggle("-h --help", "Show this help.");

  private final CommandSpec command = CommandSpec.create();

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

  public Usage flags(Flag<?>... flags) {
    for (Flag<?> flag : flags) {
      command.addOption(flag.option().build());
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
    return command.addOption(HELP.option().usageHelp(true).build());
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
