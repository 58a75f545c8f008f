package io.wordmill.engine.text.regex;

import io.wordmill.engine.base.Scan;
import io.wordmill.engine.read.Utf8;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;

/**
 * Finds one thread's matches, leftmost first as in Perl, in two passes. Going backwards, {@link
 * ReverseAutomaton} learns at each position what can still reach a match. Going forwards, the
 * preferred path can then be followed without trial, so no character is read for two matches.
 *
 * <p>Long texts are taken in windows. Only the state at each window's end is kept from a first
 * backward pass, and the states inside are found again when its turn comes.
 */
public final class Matcher {
  /** Takes each match, or its first group if the pattern has one. Never an empty one. */
  @FunctionalInterface
  public interface Found {
    void add(int start, int end);
  }

  private static final int WINDOW = 4096;
  private static final int SEARCHING = -1;

  private final Program program;

  private final Moves moves;
  private final ReverseAutomaton lookahead;
  private final int[] states = new int[WINDOW + Integer.BYTES];

  // Where the forward pass is, which carries over from one window to the next.
  private int lineStart;
  private int lineEnd;
  private int cursor;
  private int wordStart;
  private int wordEnd;

  /** A bit for each {@link Context} in which the pattern matches the empty text. */
  private final int emptyContexts;

  private final Found first = this::keepIfFirst;
  private boolean hasMatched;
  private int foundStart;
  private int foundEnd;

  private record WindowEnd(int position, ReverseAutomaton.State state) {}

  public Matcher(Program program) {
    this.program = program;

    this.moves = new Moves(program);
    this.lookahead = new ReverseAutomaton(program, moves);
    int contexts = 0;
    for (int context = 0; context < Context.COUNT; context++) {
      contexts |=
          moves.first(program.start, context, new BitSet()) == Moves.NONE ? 0 : 1 << context;
    }
    this.emptyContexts = contexts;
  }

  /**
   * Whether the pattern matches anywhere in a padded text, if only emptily. {@link #foundStart} and
   * {@link #foundEnd} are then the first thing that {@link #findAll} would report, or are equal.
   */
  public boolean find(byte[] text, int from, int end) {
    hasMatched = false;
    foundStart = from;
    foundEnd = from;
    findAll(text, from, end, first);
    return hasMatched || (emptyContexts != 0 && hasEmptyMatch(text, from, end));
  }

  public int foundStart() {
    return foundStart;
  }

  public int foundEnd() {
    return foundEnd;
  }

  private void keepIfFirst(int start, int end) {
    if (foundStart == foundEnd) {
      foundStart = start;
      foundEnd = end;
    }
  }

  private boolean hasEmptyMatch(byte[] text, int from, int end) {
    int before = Context.EDGE;
    for (int at = from; at < end; at += Utf8.lengthOf(text[at])) {
      int after = Context.kindOf(text[at]);
      if (matchesEmpty(before, after)) {
        return true;
      }
      before = after;
    }
    return matchesEmpty(before, Context.EDGE);
  }

  private boolean matchesEmpty(int kindBefore, int kindAfter) {
    return (emptyContexts & (1 << Context.between(kindBefore, kindAfter))) != 0;
  }

  /** Reports the matches in one line of valid UTF-8, in order. The text must be padded. */
  public void findAll(byte[] text, int from, int end, Found found) {
    int start = program.prefix.length == 0 ? from : Scan.indexOf(text, from, end, program.prefix);
    if (start == end) {
      return;
    }
    lineStart = from;
    lineEnd = end;
    cursor = SEARCHING;
    if (end - start <= WINDOW) {
      if (lookahead.scan(text, start, end, ReverseAutomaton.AT_END, states)) {
        walk(text, start, end, found);
      }
      return;
    }
    int windowStart = start;
    for (WindowEnd window : windowEnds(text, start, end)) {
      lookahead.scan(text, windowStart, window.position(), window.state(), states);
      walk(text, windowStart, window.position(), found);
      windowStart = window.position();
    }
  }

  private Deque<WindowEnd> windowEnds(byte[] text, int start, int end) {
    Deque<WindowEnd> ends = new ArrayDeque<>(List.of(new WindowEnd(end, ReverseAutomaton.AT_END)));
    for (WindowEnd last = ends.element(); last.position() - start > WINDOW; last = ends.element()) {
      int position = last.position() - WINDOW;
      while (Utf8.isContinuation(text[position])) {
        position++;
      }
      lookahead.scan(text, position, last.position(), last.state(), states);
      ends.push(new WindowEnd(position, lookahead.state(states[0])));
    }
    return ends;
  }

  private void walk(byte[] text, int start, int end, Found found) {
    int position = cursor == SEARCHING ? start : follow(start, start, end, found);
    while (true) {
      while (position < end && (states[position - start] & ReverseAutomaton.MAY_START) == 0) {
        position++;
      }
      if (position >= end) {
        return;
      }
      int kindBefore = position == lineStart ? Context.EDGE : Context.kindOf(text[position - 1]);
      cursor = ReverseAutomaton.cursor(program.start, kindBefore);
      wordStart = position;
      wordEnd = position;
      // A match that is empty, or that the character before rules out, consumes nothing.
      position = Math.max(follow(start, position, end, found), position + 1);
    }
  }

  /** Follows a match to its end or to the end of the window, and returns that position. */
  private int follow(int start, int from, int end, Found found) {
    int last = end == lineEnd ? end : end - 1;
    int at = cursor;
    for (int position = from; position <= last; position++) {
      int state = states[position - start];
      if (state == ReverseAutomaton.INSIDE_CHARACTER) {
        continue;
      }
      int move = lookahead.advance(state, at);
      if (Moves.flags(move) != 0 && ends(move, position, found)) {
        cursor = SEARCHING;
        return position;
      }
      at = Moves.target(move);
    }
    cursor = at;
    return end;
  }

  /** Does what the flags of a move say, and tells whether it is the last. */
  private boolean ends(int move, int position, Found found) {
    if (move == Moves.NONE) {
      return true;
    }
    if ((move & Moves.OPENS_GROUP) != 0) {
      wordStart = position;
    }
    if ((move & Moves.CLOSES_GROUP) != 0) {
      wordEnd = position;
    }
    if ((move & Moves.MATCHES) == 0) {
      return false;
    }
    hasMatched = true;
    int end = program.hasGroup ? wordEnd : position;
    if (end > wordStart) {
      found.add(wordStart, end);
    }
    return true;
  }
}
