package io.wordmill.engine.text.regex;

import io.wordmill.engine.read.Utf8;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * A deterministic automaton that reads text backwards, and is built as it goes. Its state at a
 * position says which instructions can get from there to a match.
 *
 * <p>A state is known by the index of its row in a table of transitions, plus {@link #MAY_START}.
 */
final class ReverseAutomaton {
  /** Set in a state where a match can start, depending on the character before. */
  static final int MAY_START = 1;

  /** Stands for a state at each byte of a character but the first. */
  static final int INSIDE_CHARACTER = 0;

  /** The state at the end of the text. */
  static final State AT_END = new State(new BitSet(), Context.EDGE);

  /**
   * What is known at a position.
   *
   * @param live the instructions that consume the character here and can then reach a match
   * @param kind that character's kind in a {@link Context}
   */
  record State(BitSet live, int kind) {}

  /** A row has a column for each ASCII character, and for as many classes of other characters. */
  private static final int ASCII = 128;

  private static final int ROW = 2 * ASCII;

  /** {@link #MAY_START} shifts a row by one. What has no column is worked out each time. */
  private static final int COLUMNS = ROW - MAY_START;

  /** A few patterns have exponentially many states. Forgetting them keeps the memory bounded. */
  private static final int MOST_STATES = 2048;

  private static final int UNKNOWN = 0;

  private final Program program;
  private final Moves moves;
  private final Alphabet alphabet;
  private final Map<State, Integer> ids = new HashMap<>();
  private State[] states = new State[16];
  private int[] transitions = new int[states.length * ROW];

  /**
   * What {@link #advance} gave, in a row for each state with a column for each of the first
   * cursors.
   */
  private int[] advances = new int[transitions.length];

  ReverseAutomaton(Program program, Moves moves) {
    this.program = program;
    this.moves = moves;
    this.alphabet = new Alphabet(program);
  }

  State state(int id) {
    return states[id / ROW];
  }

  /**
   * Reads whole characters from {@code end} back to {@code start}, and puts the state at each one's
   * first byte, and at the end, into {@code found}. Ids from earlier calls are no longer valid.
   *
   * @return whether a match may start before the end
   */
  boolean scan(byte[] text, int start, int end, State atEnd, int[] found) {
    if (ids.size() > MOST_STATES) {
      ids.clear();
      Arrays.fill(transitions, UNKNOWN);
      Arrays.fill(advances, UNKNOWN);
    }
    int id = idOf(atEnd);
    found[end - start] = id;
    int all = 0;
    for (int i = end - 1; i >= start; i--) {
      int value = text[i];
      if (value >= 0) {
        int next = transitions[id + value];
        id = next != UNKNOWN ? next : learn(id, value, alphabet.numberOf(value));
      } else {
        for (; Utf8.isContinuation(text[i]); i--) {
          found[i - start] = INSIDE_CHARACTER;
        }
        id = beforeWide(id, alphabet.numberOf(Utf8.codePointAt(text, i)));
      }
      found[i - start] = id;
      all |= id;
    }
    return (all & MAY_START) != 0;
  }

  /** Where a forward pass stands: at an instruction, after a character of some kind. */
  static int cursor(int instruction, int kindBefore) {
    return instruction * Context.KINDS + kindBefore;
  }

  /**
   * The preferred way on from a cursor, as one of {@link Moves} whose target is the cursor after
   * the state's character. {@link Moves#NONE} if there is no way to a match.
   */
  int advance(int id, int cursor) {
    if (cursor >= COLUMNS) {
      return findAdvance(id, cursor);
    }
    int move = advances[id + cursor];
    if (move == UNKNOWN) {
      move = findAdvance(id, cursor);
      advances[id + cursor] = move;
    }
    return move;
  }

  private int findAdvance(int id, int cursor) {
    State state = state(id);
    int context = Context.between(cursor % Context.KINDS, state.kind());
    int move = moves.first(cursor / Context.KINDS, context, state.live());
    return move == Moves.NONE
        ? move
        : Moves.move(cursor(program.after(Moves.target(move)), state.kind()), Moves.flags(move));
  }

  private int beforeWide(int id, int letter) {
    if (ASCII + letter >= COLUMNS) {
      return before(id, letter);
    }
    int next = transitions[id + ASCII + letter];
    return next != UNKNOWN ? next : learn(id, ASCII + letter, letter);
  }

  private int learn(int id, int column, int letter) {
    int next = before(id, letter);
    transitions[id + column] = next;
    return next;
  }

  private int before(int id, int letterNumber) {
    State after = state(id);
    Alphabet.Letter letter = alphabet.letter(letterNumber);
    int context = Context.between(letter.kind(), after.kind());
    BitSet live = new BitSet();
    BitSet accepting = letter.accepting();
    for (int i = accepting.nextSetBit(0); i >= 0; i = accepting.nextSetBit(i + 1)) {
      live.set(i, moves.first(program.after(i), context, after.live()) != Moves.NONE);
    }
    return idOf(new State(live, letter.kind()));
  }

  private int idOf(State state) {
    Integer known = ids.get(state);
    if (known != null) {
      return known;
    }
    int row = ids.size() + 1;
    if (row == states.length) {
      states = Arrays.copyOf(states, 2 * row);
      transitions = Arrays.copyOf(transitions, 2 * row * ROW);
      advances = Arrays.copyOf(advances, transitions.length);
    }
    states[row] = state;
    int id = row * ROW + (mayStart(state) ? MAY_START : 0);
    ids.put(state, id);
    return id;
  }

  /** Empty matches are not words, so they do not count. */
  private boolean mayStart(State state) {
    for (int before = 0; before < Context.KINDS; before++) {
      int move = moves.first(program.start, Context.between(before, state.kind()), state.live());
      if (move != Moves.NONE && (move & Moves.MATCHES) == 0) {
        return true;
      }
    }
    return false;
  }
}
