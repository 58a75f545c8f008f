package io.wordmill.engine.regex;

import static java.util.Objects.requireNonNull;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import io.wordmill.engine.regex.Program.Instruction;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.IntPredicate;

/**
 * Takes the compiled program out of RE2/J, which does not publish it. Only this class knows that
 * library's private names, and a test holds our matches equal to its own.
 */
final class Re2jCompiler {
  /** Counted repetitions are copies, so nesting them multiplies a program's size. */
  private static final int MOST_INSTRUCTIONS = 10_000;

  /** RE2/J never ends its case folding of a few letters that are newer than its tables. */
  private static final int MOST_SECONDS = 10;

  /** The parser and the compiler recurse once for each parenthesis. */
  private static final long STACK_BYTES = 16 << 20;

  private Re2jCompiler() {}

  static Program compile(String pattern) {
    FutureTask<Program> task = new FutureTask<>(() -> translate(pattern));
    Thread.ofPlatform().daemon().stackSize(STACK_BYTES).start(task);
    try {
      return task.get(MOST_SECONDS, TimeUnit.SECONDS);
    } catch (TimeoutException e) {
      throw invalid(
          "cannot be compiled: leave out (?i), and set tokenizer.lowercase (--lowercase)");
    } catch (ExecutionException e) {
      throw e.getCause() instanceof JobException known ? known : new IllegalStateException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new UncheckedIOException(new InterruptedIOException("interrupted"));
    }
  }

  private static Program translate(String pattern) throws ReflectiveOperationException {
    if (expandedSize(parse(pattern)) > MOST_INSTRUCTIONS) {
      throw invalid(
          "is past the limit of " + MOST_INSTRUCTIONS + " moves: use smaller counts in {}");
    }
    Pattern compiled = Pattern.compile(pattern);
    Object program = get(get(compiled, "re2"), "prog");
    Object[] theirs = (Object[]) get(program, "inst");
    List<Instruction> ours = new ArrayList<>();
    for (int i = 0, size = (int) get(program, "instSize"); i < size; i++) {
      ours.add(translate(theirs[i]));
    }
    return new Program(
        List.copyOf(ours),
        (int) get(program, "start"),
        compiled.groupCount() > 0,
        (String) get(get(compiled, "re2"), "prefix"));
  }

  private static Instruction translate(Object instruction) throws ReflectiveOperationException {
    int out = (int) get(instruction, "out");
    int arg = (int) get(instruction, "arg");
    return switch ((int) get(instruction, "op")) {
      case 1, 2 -> new Program.Either(out, arg);
      case 3 -> new Program.Capture(arg, out);
      case 4 -> new Program.Assert(arg, out);
      case 5 -> new Program.Fail();
      case 6 -> new Program.Match();
      case 7 -> new Program.Assert(0, out);
      default -> new Program.Consume(acceptedBy(instruction), out);
    };
  }

  private static IntPredicate acceptedBy(Object instruction) throws ReflectiveOperationException {
    Method matchRune = instruction.getClass().getDeclaredMethod("matchRune", int.class);
    matchRune.setAccessible(true);
    return codePoint -> {
      try {
        return (boolean) matchRune.invoke(instruction, codePoint);
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("RE2/J has changed", e);
      }
    };
  }

  private static Object parse(String pattern) throws ReflectiveOperationException {
    Method parse =
        Class.forName("com.google.re2j.Parser").getDeclaredMethod("parse", String.class, int.class);
    parse.setAccessible(true);
    int perlSyntax = field(Class.forName("com.google.re2j.RE2"), "PERL").getInt(null);
    try {
      return parse.invoke(null, pattern, perlSyntax);
    } catch (InvocationTargetException e) {
      if (e.getCause() instanceof PatternSyntaxException syntax) {
        throw invalid(
            "is not an RE2 pattern (which has no backreferences or lookaround): "
                + syntax.getDescription()
                + ": "
                + syntax.getPattern());
      }
      throw e;
    }
  }

  private static double expandedSize(Object node) throws ReflectiveOperationException {
    String operation = get(node, "op").toString();
    double size = operation.equals("LITERAL") ? ((int[]) get(node, "runes")).length : 1;
    if (field(node.getClass(), "subs").get(node) instanceof Object[] children) {
      for (Object child : children) {
        size += expandedSize(child);
      }
    }
    boolean isCounted = operation.equals("REPEAT");
    return isCounted
        ? size * Math.max(1, Math.max((int) get(node, "min"), (int) get(node, "max")))
        : size;
  }

  private static Object get(Object owner, String name) throws ReflectiveOperationException {
    return requireNonNull(field(owner.getClass(), name).get(owner));
  }

  private static Field field(Class<?> owner, String name) throws NoSuchFieldException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }

  private static JobException invalid(String problem) {
    return new JobException(Reason.InvalidSpec, "tokenizer.pattern (--pattern) " + problem);
  }
}
