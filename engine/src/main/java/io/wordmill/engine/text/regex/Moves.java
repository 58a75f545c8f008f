package io.wordmill.engine.text.regex;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where an instruction leads without consuming anything. A move is an int: a target, and flags for
 * what happened on the way to it.
 */
final class Moves {
  static final int NONE = -1;
  static final int MATCHES = 1;
  static final int OPENS_GROUP = 2;
  static final int CLOSES_GROUP = 4;

  private static final int FLAG_BITS = 3;

  private final Program program;
  private final int[] @Nullable [] known;

  Moves(Program program) {
    this.program = program;
    this.known = new int[program.size() * Context.COUNT][];
  }

  static int target(int move) {
    return move >>> FLAG_BITS;
  }

  static int flags(int move) {
    return move & ((1 << FLAG_BITS) - 1);
  }

  /** The preferred move that matches or that reaches a live instruction, or {@link #NONE}. */
  int first(int from, int context, BitSet live) {
    int[] moves = known[from * Context.COUNT + context];
    if (moves == null) {
      moves = explore(from, context);
      known[from * Context.COUNT + context] = moves;
    }
    for (int move : moves) {
      if ((move & MATCHES) != 0 || live.get(target(move))) {
        return move;
      }
    }
    return NONE;
  }

  /** Depth first, and so in the order of preference. */
  private int[] explore(int from, int context) {
    IntStream.Builder moves = IntStream.builder();
    BitSet seen = new BitSet();
    Deque<Integer> pending = new ArrayDeque<>(List.of(move(from, 0)));
    while (!pending.isEmpty()) {
      int move = pending.pop();
      if (seen.get(target(move))) {
        continue;
      }
      seen.set(target(move));
      int flags = flags(move);
      switch (program.instructions.get(target(move))) {
        case Program.Consume _ -> moves.add(move);
        case Program.Match _ -> moves.add(move | MATCHES);
        case Program.Fail _ -> {}
        case Program.Either(int preferred, int other) -> {
          pending.push(move(other, flags));
          pending.push(move(preferred, flags));
        }
        case Program.Capture(int slot, int next) ->
            pending.push(
                move(next, flags | (slot == 2 ? OPENS_GROUP : 0) | (slot == 3 ? CLOSES_GROUP : 0)));
        case Program.Assert(int conditions, int next) -> {
          if (Context.meets(context, conditions)) {
            pending.push(move(next, flags));
          }
        }
      }
    }
    return moves.build().toArray();
  }

  static int move(int target, int flags) {
    return (target << FLAG_BITS) | flags;
  }
}
