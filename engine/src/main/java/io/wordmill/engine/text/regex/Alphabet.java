package io.wordmill.engine.text.regex;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sorts code points into classes that a program cannot tell apart, as it meets them. */
final class Alphabet {
  /**
   * One class of code points.
   *
   * @param accepting the instructions that consume its members
   * @param kind their kind in a {@link Context}
   */
  record Letter(BitSet accepting, int kind) {}

  private static final int PAGE = 256;

  private final Program program;
  private final List<Letter> letters = new ArrayList<>();
  private final Map<Letter, Integer> numbers = new HashMap<>();

  /** Each code point's number plus one, or 0 until it is met. */
  private final int[] @Nullable [] pages = new int[Character.MAX_CODE_POINT / PAGE + 1][];

  Alphabet(Program program) {
    this.program = program;
  }

  Letter letter(int number) {
    return letters.get(number);
  }

  int numberOf(int codePoint) {
    int[] page = pages[codePoint / PAGE];
    if (page == null) {
      page = new int[PAGE];
      pages[codePoint / PAGE] = page;
    }
    if (page[codePoint % PAGE] == 0) {
      page[codePoint % PAGE] = classify(codePoint) + 1;
    }
    return page[codePoint % PAGE] - 1;
  }

  private int classify(int codePoint) {
    BitSet accepting = new BitSet();
    for (int i = 0; i < program.size(); i++) {
      if (program.instructions.get(i) instanceof Program.Consume consume
          && consume.accepts().test(codePoint)) {
        accepting.set(i);
      }
    }
    Letter letter = new Letter(accepting, Context.kindOf(codePoint));
    if (numbers.putIfAbsent(letter, letters.size()) == null) {
      letters.add(letter);
    }
    return requireNonNull(numbers.get(letter));
  }
}
