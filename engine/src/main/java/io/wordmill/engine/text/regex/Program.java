package io.wordmill.engine.text.regex;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.wordmill.spec.JobException;
import io.wordmill.spec.Option;
import io.wordmill.spec.Tokenizer;
import java.util.List;
import java.util.function.IntPredicate;

/** A pattern as the instructions of a nondeterministic automaton. Immutable. */
public final class Program {
  /** One instruction. Each but the last two names the index of what follows it. */
  sealed interface Instruction {}

  record Consume(IntPredicate accepts, int next) implements Instruction {}

  record Either(int preferred, int other) implements Instruction {}

  /** Goes on without consuming, where all these {@link Context} conditions hold. */
  record Assert(int conditions, int next) implements Instruction {}

  /** Notes the position. Slots 2 and 3 are the start and the end of the first group. */
  record Capture(int slot, int next) implements Instruction {}

  record Match() implements Instruction {}

  record Fail() implements Instruction {}

  final List<Instruction> instructions;
  final int start;
  final boolean hasGroup;

  /** What every match starts with, in UTF-8. May be empty. */
  final byte[] prefix;

  private final int[] afterConsuming;

  Program(List<Instruction> instructions, int start, boolean hasGroup, String prefix) {
    this.instructions = instructions;
    this.start = start;
    this.hasGroup = hasGroup;
    this.prefix = prefix.getBytes(UTF_8);
    this.afterConsuming =
        instructions.stream()
            .mapToInt(each -> each instanceof Consume consume ? consume.next() : 0)
            .toArray();
  }

  /** Throws a {@link JobException} for a pattern that is invalid or too large. */
  public static Program compile(String pattern) {
    return compile(pattern, Tokenizer.PATTERN);
  }

  /** The same for another option's pattern, which the message then names. */
  public static Program compile(String pattern, Option<?> option) {
    return Re2jCompiler.compile(pattern, option);
  }

  /** Whether some match could hold this code point. */
  public boolean canConsume(int codePoint) {
    return instructions.stream()
        .anyMatch(each -> each instanceof Consume consume && consume.accepts().test(codePoint));
  }

  /** What follows a consuming instruction. */
  int after(int consume) {
    return afterConsuming[consume];
  }

  int size() {
    return instructions.size();
  }
}
