package io.wordmill.cli.show;

import io.wordmill.cli.terminal.Text;
import java.util.Map;

/** Small pieces of a report's markup. Whatever they are given is text, never markup. */
final class Html {
  private Html() {}

  /** For the content of an element. No attribute holds users' text. */
  static String escape(String text) {
    return Text.sanitize(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }

  static String note(String text) {
    return "<p class=\"note\">" + escape(text) + "</p>\n";
  }

  static String figure(String value, String caption) {
    return "<div><b>" + escape(value) + "</b>" + escape(caption) + "</div>\n";
  }

  /** A card with a table of names and values. */
  static String facts(String heading, String style, Map<String, String> facts) {
    StringBuilder rows = new StringBuilder();
    facts.forEach(
        (name, value) ->
            rows.append(
                "<tr><th scope=\"row\">"
                    + escape(name)
                    + "</th><td>"
                    + escape(value)
                    + "</td></tr>\n"));
    return "<section>\n<h2>%s</h2>\n<table class=\"%s\">\n%s</table>\n</section>\n"
        .formatted(escape(heading), style, rows);
  }
}
