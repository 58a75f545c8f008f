package io.wordmill.engine.regex;

import io.wordmill.engine.input.Utf8;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * Finds one thread's matches, leftmost first as in Perl, in two passes. Going backwards, {@link
 * Lookahead} learns at each position what can still reach a match. Going forwards, the preferred
 * path can then be followed without trial, so no character is read for two matches.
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

  private final Steps steps;
  private final Lookahead lookahead;
  private final int[] states = new int[WINDOW + Integer.BYTES];

  // Where the forward pass is, which carries over from one window to the next.
  private int instruction;
  private int kindBefore;
  private int wordStart;
  private int wordEnd;

  private record WindowEnd(int position, Lookahead.State state) {}

  public Matcher(Program program) {
    this.program = program;

    this.steps = new Steps(program);
    this.lookahead = new Lookahead(program, steps);
  }

  /** Reports the matches in one line of valid UTF-8, in order. */
  public void findAll(byte[] text, int start, int end, Found found) {
    instruction = SEARCHING;
    kindBefore = Context.EDGE;
    if (end - start <= WINDOW) {
      if (lookahead.scan(text, start, end, Lookahead.AT_END, states)) {
        walk(text, start, end, true, found);
      }
      return;
    }
    int windowStart = start;
    for (WindowEnd window : windowEnds(text, start, end)) {
      lookahead.scan(text, windowStart, window.position(), window.state(), states);
      walk(text, windowStart, window.position(), window.position() == end, found);
      windowStart = window.position();
    }
  }

  private Deque<WindowEnd> windowEnds(byte[] text, int start, int end) {
    Deque<WindowEnd> ends = new ArrayDeque<>(List.of(new WindowEnd(end, Lookahead.AT_END)));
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

  private void walk(byte[] text, int start, int end, boolean endsLine, Found found) {
    int position = start;
    while (position < end) {
      if (instruction == SEARCHING) {
        int from = position;
        while (position < end && (states[position - start] & Lookahead.MAY_START) == 0) {
          position++;
        }
        if (position > from) {
          kindBefore = Context.kindOf(text[position - 1] & 0xff);
        }
        if (position == end) {
          return;
        }
        instruction = program.start;
        wordStart = position;
        wordEnd = position;
        // A match that is empty, or that the character before rules out, consumes nothing.
        if (!step(position, lookahead.state(states[position - start]), found)) {
          kindBefore = Context.kindOf(text[position] & 0xff);
        }
        position += Utf8.lengthOf(text[position]);
      } else if (step(position, lookahead.state(states[position - start]), found)) {
        position += Utf8.lengthOf(text[position]);
      }
    }
    if (endsLine && instruction != SEARCHING) {
      step(end, Lookahead.AT_END, found);
    }
  }

  /** Consumes the character at a position and returns true, or else ends the match. */
  private boolean step(int position, Lookahead.State state, Found found) {
    int step = steps.first(instruction, Context.between(kindBefore, state.kind()), state.live());
    if (step == Steps.NONE) {
      instruction = SEARCHING;
      return false;
    }
    if ((step & Steps.OPENS_GROUP) != 0) {
      wordStart = position;
    }
    if ((step & Steps.CLOSES_GROUP) != 0) {
      wordEnd = position;
    }
    if ((step & Steps.MATCHES) != 0) {
      int end = program.hasGroup ? wordEnd : position;
      if (end > wordStart) {
        found.add(wordStart, end);
      }
      instruction = SEARCHING;
      return false;
    }
    instruction = program.after(Steps.target(step));
    kindBefore = state.kind();
    return true;
  }
}
