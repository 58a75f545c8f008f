package io.wordmill.cli.terminal;

/** The few ANSI colours in use, which every theme keeps readable. */
public enum Color {
  BOLD(1),
  DIM(2),
  RED(31),
  GREEN(32),
  YELLOW(33),
  CYAN(36);

  private final int code;

  Color(int code) {
    this.code = code;
  }

  String around(String text) {
    return "\033[" + code + "m" + text + "\033[0m";
  }
}
