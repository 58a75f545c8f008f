package io.wordmill.spec;

/**
 * A value of {@code input.where} or {@code input.groupBy}, taken apart.
 *
 * @param field empty for the record's text
 * @param operand the value to compare with, or the pattern
 */
public record FieldTest(String field, boolean isNegated, boolean isPattern, String operand) {
  public static FieldTest ofWhere(String test) {
    int at = indexOfOperator(test, "=~");
    SpecRules.require(
        at < test.length(),
        Input.WHERE + " " + test + " is not a test: write FIELD=VALUE, or use !=, ~ or !~");
    boolean isNegated = test.startsWith("!", at - 1);
    return new FieldTest(
        test.substring(0, isNegated ? at - 1 : at),
        isNegated,
        test.charAt(at) == '~',
        test.substring(at + 1));
  }

  public static FieldTest ofGroupBy(String by) {
    int at = indexOfOperator(by, "~");
    if (at == by.length()) {
      return new FieldTest(by, false, false, "");
    }
    SpecRules.require(at + 1 < by.length(), Input.GROUP_BY + " needs a pattern after ~");
    return new FieldTest(by.substring(0, at), false, true, by.substring(at + 1));
  }

  /** A name in a path may be quoted as in jq, and may then hold an operator. */
  private static int indexOfOperator(String text, String operators) {
    boolean isQuoted = false;
    for (int i = 0; i < text.length(); i++) {
      isQuoted ^= text.charAt(i) == '"' && text.startsWith(".");
      if (!isQuoted && operators.indexOf(text.charAt(i)) >= 0) {
        return i;
      }
    }
    return text.length();
  }
}
