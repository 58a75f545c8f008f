package io.wordmill.engine.job;

import io.wordmill.spec.CountSpec;
import io.wordmill.spec.FieldTest;
import io.wordmill.spec.Input;
import io.wordmill.spec.Tokenizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Counts records by the rules in docs/records.md, with strings and maps. */
final class NaiveRecords {
  /** The values of each field, with the text under the empty name. */
  record Row(Map<String, List<String>> fields) {
    List<String> valuesOrEmpty(String field) {
      List<String> values = fields.getOrDefault(field, List.of());
      return values.isEmpty() ? List.of("") : values;
    }
  }

  static final Set<String> STOP_WORDS = Set.of("the");

  private final CountSpec spec;
  private final Map<String, Long> counts = new HashMap<>();

  private NaiveRecords(CountSpec spec) {
    this.spec = spec;
  }

  static Map<String, Long> count(CountSpec spec, List<Row> rows) {
    NaiveRecords naive = new NaiveRecords(spec);
    rows.stream().filter(naive::passes).forEach(naive::add);
    return naive.counts;
  }

  private boolean passes(Row row) {
    for (String where : spec.get(Input.WHERE)) {
      FieldTest test = FieldTest.ofWhere(where);
      Predicate<String> holds =
          test.isPattern() ? pattern(test).asPredicate() : test.operand()::equals;
      if (row.valuesOrEmpty(test.field()).stream().anyMatch(holds) == test.isNegated()) {
        return false;
      }
    }
    return true;
  }

  private void add(Row row) {
    boolean isWhole = spec.get(Tokenizer.TYPE) == Tokenizer.Type.Whole;
    List<String> texts = row.fields().getOrDefault("", isWhole ? List.of("") : List.of());
    List<String> keys = new ArrayList<>();
    for (String text : texts) {
      for (String group : groups(row, text)) {
        terms(text).forEach(term -> keys.add(group + term));
      }
    }
    (spec.get(Tokenizer.ONCE_PER_RECORD) ? new HashSet<>(keys) : keys)
        .forEach(key -> counts.merge(key, 1L, Long::sum));
  }

  private Set<String> groups(Row row, String text) {
    if (!spec.isSet(Input.GROUP_BY)) {
      return Set.of("");
    }
    FieldTest by = FieldTest.ofGroupBy(spec.get(Input.GROUP_BY));
    return (by.field().isEmpty() ? List.of(text) : row.valuesOrEmpty(by.field()))
        .stream()
            .map(
                value ->
                    by.isPattern() ? matches(pattern(by), value).findFirst().orElse("") : value)
            .map(group -> group + "\t")
            .collect(Collectors.toSet());
  }

  private List<String> terms(String text) {
    boolean crossesLines = spec.isSet(Input.RECORD);
    boolean isOneTerm = spec.get(Tokenizer.TYPE) == Tokenizer.Type.Whole && !crossesLines;
    int size = spec.get(Tokenizer.NGRAMS);
    List<String> terms = new ArrayList<>();
    List<String> phrase = new ArrayList<>();
    for (String line : isOneTerm || text.isEmpty() ? List.of(text) : text.lines().toList()) {
      if (!crossesLines) {
        phrase.clear();
      }
      for (String word : words(line).toList()) {
        phrase.add(spec.get(Tokenizer.LOWERCASE) ? word.toLowerCase(Locale.ROOT) : word);
        if (spec.isSet(Tokenizer.STOP_WORDS) && STOP_WORDS.contains(phrase.getLast())) {
          phrase.clear();
        } else if (phrase.size() >= size) {
          terms.add(String.join(" ", phrase.subList(phrase.size() - size, phrase.size())));
        }
      }
    }
    return terms;
  }

  private Stream<String> words(String line) {
    return switch (spec.get(Tokenizer.TYPE)) {
      case Whitespace -> matches(Pattern.compile("[^ \\t\\n\\r\\f]+"), line);
      case Words -> matches(Pattern.compile("[\\pL\\d]+"), line);
      case Regex -> matches(Pattern.compile(spec.get(Tokenizer.PATTERN)), line);
      case Delimited -> Stream.of(line.split(spec.get(Tokenizer.DELIMITER), 0));
      case Whole -> Stream.of(line);
      case Mapper -> throw new IllegalArgumentException();
    };
  }

  /** In RE2, $ does not match before a final line end. */
  private static Pattern pattern(FieldTest test) {
    return Pattern.compile(test.operand().replace("$", "\\z"));
  }

  private static Stream<String> matches(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(match -> match.group(match.groupCount()));
  }
}
