package io.wordmill.spec;

import java.util.List;

/** Which files to read, and how their bytes become text. */
public final class Input {
  /** The path that stands for standard input. */
  public static final String STANDARD_INPUT = "-";

  /** What to do with bytes that are invalid in the encoding, and with records of bad syntax. */
  public enum OnMalformed {
    Fail,
    Replace,
    Skip
  }

  /** How files hold records. */
  public enum Format {
    Text,
    Json,
    Csv,
    Parquet,
    Warc,
    Counts
  }

  /** What one record of plain text is. */
  public enum Unit {
    Line,
    Paragraph,
    File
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
              "At bytes that are invalid in the encoding, fail the job, replace them with U+FFFD as Hadoop does, or skip their record. Skip also leaves out records with bad syntax.")
          .flag("--on-malformed", "ACTION")
          .orElse(OnMalformed.Fail);

  public static final Option<String> JSON_FIELD =
      GROUP
          .text(
              "jsonField",
              "Read JSON, and count the text of this field, such as messages.content or .messages[].content.")
          .flag("--json-field", "PATH");

  public static final Option<String> RECORD_DELIMITER =
      GROUP.text("recordDelimiter", "Text that ends a record, in place of LF, CRLF and CR.");

  public static final Option<List<String>> EXCLUDE =
      GROUP
          .list(
              "exclude",
              "Leave out files and directories whose names match this glob, at any depth.")
          .flag("--exclude", "GLOB");

  public static final Option<Format> FORMAT =
      GROUP
          .value(
              "format",
              Format.class,
              "How files hold records. Counts adds up earlier outputs. If not set, it is text, or JSON with a JSON field, or by each file's extension with a column.")
          .flag("--input-format", "FORMAT");

  public static final Option<String> COLUMN =
      GROUP
          .text(
              "column",
              "Count the text of this column of Parquet, CSV or text: a name (dotted if nested), or a number from 1.")
          .flag("--column", "NAME");

  public static final Option<String> COLUMN_SEPARATOR =
      GROUP
          .text("columnSeparator", "The text between the columns of text or CSV, taken literally.")
          .flag("--column-separator", "TEXT")
          .syntax(Option.Syntax.LITERAL);

  public static final Option<List<String>> WHERE =
      GROUP
          .list(
              "where",
              "Count only records that pass this test: FIELD=VALUE, FIELD!=VALUE, FIELD~REGEX or FIELD!~REGEX. With no field, it tests the text.")
          .flag("--where", "TEST");

  public static final Option<String> GROUP_BY =
      GROUP
          .text(
              "groupBy",
              "Count for each value of FIELD, or with FIELD~REGEX for the match or its first group. The field @file is the path.")
          .flag("--by", "FIELD");

  public static final Option<Unit> RECORD =
      GROUP
          .value("record", Unit.class, "The record of plain text. A blank line ends a paragraph.")
          .flag("--record", "UNIT")
          .orElse(Unit.Line);

  public static final Option<Boolean> ALLOW_GROWING =
      GROUP.toggle(
          "allowGrowing",
          "--allow-growing",
          "Read files that are still being appended to, up to their last whole line when the job starts.");

  private Input() {}
}
