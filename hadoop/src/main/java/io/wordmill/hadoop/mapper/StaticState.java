package io.wordmill.hadoop.mapper;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;

/**
 * Tells whether one split may have left something in static fields for the next.
 *
 * <p>On a cluster each split has a new JVM. Loading the classes afresh gives the same, but throws
 * away their compiled code, so classes whose static fields are surely constants are kept.
 */
final class StaticState {
  private static final Set<Class<?>> IMMUTABLE =
      Set.of(
          String.class,
          Pattern.class,
          Charset.class,
          Locale.class,
          org.slf4j.Logger.class,
          java.util.logging.Logger.class);

  private final UserClasses classes;

  /** The values of the Mapper's own {@code static final IntWritable ONE}, and the like. */
  private final Map<Field, String> numbers = new HashMap<>();

  /** Initializes the Mapper's class, if it has such fields. */
  StaticState(UserClasses classes, Class<?> mapper) throws IllegalAccessException {
    this.classes = classes;
    for (Field field : mapper.getDeclaredFields()) {
      if (Modifier.isStatic(field.getModifiers())
          && (field.getType() == IntWritable.class || field.getType() == LongWritable.class)) {
        field.setAccessible(true);
        numbers.put(field, String.valueOf(field.get(null)));
      }
    }
  }

  boolean isUntouched() throws IllegalAccessException {
    try {
      for (Class<?> type : classes.defined()) {
        for (Field field : type.getDeclaredFields()) {
          if (!isUntouched(field)) {
            return false;
          }
        }
      }
      return true;
    } catch (LinkageError e) {
      // A field's type may be a class that the jar lacks and the Mapper never uses.
      return false;
    }
  }

  private boolean isUntouched(Field field) throws IllegalAccessException {
    int modifiers = field.getModifiers();
    if (!Modifier.isStatic(modifiers)) {
      return true;
    }
    String first = numbers.get(field);
    if (first != null) {
      field.setAccessible(true);
      return first.equals(String.valueOf(field.get(null)));
    }
    Class<?> type = field.getType();
    return Modifier.isFinal(modifiers)
        && (field.isSynthetic()
            || type.isPrimitive()
            || IMMUTABLE.contains(type)
            || (type.isEnum() && hasOnlyStaticFields(type)));
  }

  private static boolean hasOnlyStaticFields(Class<?> type) {
    return Stream.of(type.getDeclaredFields())
        .allMatch(field -> Modifier.isStatic(field.getModifiers()));
  }
}
