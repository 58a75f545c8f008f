package io.wordmill.spec;

import java.util.List;

/** Which files to read, and how their bytes become text. */
public final class Input {
  /** The path that stands for standard input. */
  public static final String STANDARD_INPUT = "-";

  /** What to do with bytes that are invalid in the encoding. */
  public enum OnMalformed {
    Fail,
    Replace
  }

  public static final OptionGroup GROUP = new OptionGroup("input");

  public static final Option<List<String>> PATHS =
      GROUP
          .list(
              "paths",
              "Files, directories (read recursively) and globs. Names that start with _ or . are skipped.")
          .required();

  public static final Option<String> ENCODING =
      GROUP
          .text("encoding", "Any Java charset, such as GBK. A byte order mark overrides it.")
          .flag("--encoding", "CHARSET")
          .range(1, 64)
          .orElse("UTF-8");

  public static final Option<OnMalformed> ON_MALFORMED =
      GROUP
          .value(
              "onMalformed",
              OnMalformed.class,
              "At bytes that are invalid in the encoding, fail the job, or replace them with U+FFFD as Hadoop does.")
          .flag("--on-malformed", "ACTION")
          .orElse(OnMalformed.Fail);

  public static final Option<String> JSON_FIELD =
      GROUP
          .text("jsonField", "Read JSON Lines, and count the text of this field (a dotted path).")
          .flag("--json-field", "PATH");

  public static final Option<String> RECORD_DELIMITER =
      GROUP.text("recordDelimiter", "Text that ends a record, in place of LF, CRLF and CR.");

  public static final Option<List<String>> EXCLUDE =
      GROUP
          .list(
              "exclude",
              "Leave out files and directories whose names match this glob, at any depth.")
          .flag("--exclude", "GLOB");

  private Input() {}
}
