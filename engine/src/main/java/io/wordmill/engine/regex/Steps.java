package io.wordmill.engine.regex;

import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where an instruction leads without consuming anything. A step is an int: a target, and flags for
 * what happened on the way to it.
 */
final class Steps {
  static final int NONE = -1;
  static final int MATCHES = 1;
  static final int OPENS_GROUP = 2;
  static final int CLOSES_GROUP = 4;

  private static final int FLAG_BITS = 3;

  private final Program program;
  private final int[] @Nullable [] known;

  Steps(Program program) {
    this.program = program;
    this.known = new int[program.size() * Context.COUNT][];
  }

  static int target(int step) {
    return step >>> FLAG_BITS;
  }

  static int flags(int step) {
    return step & ((1 << FLAG_BITS) - 1);
  }

  /** The preferred step that matches or that reaches a live instruction, or {@link #NONE}. */
  int first(int from, int context, BitSet live) {
    int[] steps = known[from * Context.COUNT + context];
    if (steps == null) {
      steps = explore(from, context);
      known[from * Context.COUNT + context] = steps;
    }
    for (int step : steps) {
      if ((step & MATCHES) != 0 || live.get(target(step))) {
        return step;
      }
    }
    return NONE;
  }

  /** Depth first, and so in the order of preference. */
  private int[] explore(int from, int context) {
    IntStream.Builder steps = IntStream.builder();
    BitSet seen = new BitSet();
    Deque<Integer> pending = new ArrayDeque<>(List.of(step(from, 0)));
    while (!pending.isEmpty()) {
      int step = pending.pop();
      if (seen.get(target(step))) {
        continue;
      }
      seen.set(target(step));
      int flags = flags(step);
      switch (program.instructions.get(target(step))) {
        case Program.Consume _ -> steps.add(step);
        case Program.Match _ -> steps.add(step | MATCHES);
        case Program.Fail _ -> {}
        case Program.Either(int preferred, int other) -> {
          pending.push(step(other, flags));
          pending.push(step(preferred, flags));
        }
        case Program.Capture(int slot, int next) ->
            pending.push(
                step(next, flags | (slot == 2 ? OPENS_GROUP : 0) | (slot == 3 ? CLOSES_GROUP : 0)));
        case Program.Assert(int conditions, int next) -> {
          if (Context.meets(context, conditions)) {
            pending.push(step(next, flags));
          }
        }
      }
    }
    return steps.build().toArray();
  }

  static int step(int target, int flags) {
    return (target << FLAG_BITS) | flags;
  }
}
