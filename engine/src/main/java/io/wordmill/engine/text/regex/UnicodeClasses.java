package io.wordmill.engine.text.regex;

import static java.util.Objects.requireNonNullElse;

import com.ibm.icu.text.UnicodeSet;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Writes classes such as {@code \pL} and {@code \p{Han}} out as ranges from ICU. RE2/J's own tables
 * are Unicode 6, so they lack whole scripts.
 */
final class UnicodeClasses {
  /** Unicode classes, and whatever else decides if a position is inside square brackets. */
  private static final Pattern SYNTAX =
      Pattern.compile(
          """
          \\\\(?<sign>[pP]) (?: \\{ (?<not>\\^)? (?<name>\\w+) } | (?<letter>\\w) )
          | \\\\Q .*? (?: \\\\E | $ )
          | \\\\.
          | \\[ : \\^? [a-z]+ : ]
          | [\\[\\]]
          """,
          Pattern.COMMENTS | Pattern.DOTALL);

  /** Where the members of the open square bracket start, or -1 outside brackets. */
  private int membersStart = -1;

  private UnicodeClasses() {}

  static String expand(String pattern) {
    UnicodeClasses state = new UnicodeClasses();
    return SYNTAX
        .matcher(pattern)
        .replaceAll(
            token -> state.rewrite(pattern, token).replace("\\", "\\\\").replace("$", "\\$"));
  }

  private String rewrite(String pattern, MatchResult token) {
    if (token.group().equals("[") && membersStart < 0) {
      membersStart = token.end() + (pattern.startsWith("^", token.end()) ? 1 : 0);
    } else if (token.group().equals("]") && token.start() != membersStart) {
      membersStart = -1;
    }
    if (token.group("sign") == null) {
      return token.group();
    }
    UnicodeSet members = named(requireNonNullElse(token.group("name"), token.group("letter")));
    if (members.isEmpty()) {
      // RE2/J knows \p{Any}, and reports every other name.
      return token.group();
    }
    boolean isNegated = token.group("sign").equals("P") == (token.group("not") == null);
    if (membersStart < 0) {
      return (isNegated ? "[^" : "[") + ranges(members) + "]";
    }
    // The empty class keeps a hyphen before the ranges from joining the first of them.
    return "\\P{Any}" + ranges(isNegated ? members.complement() : members);
  }

  /** A general category or a script. Empty if there is none of that name. */
  private static UnicodeSet named(String name) {
    for (String property : List.of("General_Category", "Script")) {
      try {
        // In RE2, unassigned code points belong to no class.
        return new UnicodeSet()
            .applyPropertyAlias(property, name)
            .removeAll(new UnicodeSet("[:Cn:]"));
      } catch (IllegalArgumentException _) {
        // Not a value of this property.
      }
    }
    return UnicodeSet.EMPTY;
  }

  private static String ranges(UnicodeSet members) {
    StringBuilder text = new StringBuilder();
    for (UnicodeSet.EntryRange range : members.ranges()) {
      text.append("\\x{" + Integer.toHexString(range.codepoint) + "}-")
          .append("\\x{" + Integer.toHexString(range.codepointEnd) + "}");
    }
    return text.toString();
  }
}
