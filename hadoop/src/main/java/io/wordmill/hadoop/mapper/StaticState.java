package io.wordmill.hadoop.mapper;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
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
public final class StaticState {
  private static final Set<Class<?>> IMMUTABLE =
      Set.of(
          Pattern.class,
          Charset.class,
          Locale.class,
          org.slf4j.Logger.class,
          java.util.logging.Logger.class);

  private final UserClasses classes;

  /** The values of the Mapper's own {@code static final IntWritable ONE}, and the like. */
  private final Map<Field, String> numbers = new HashMap<>();

  /** Initializes the Mapper's class, if it has such fields. */
  public StaticState(UserClasses classes, Class<?> mapper) throws IllegalAccessException {
    this.classes = classes;
    for (Field field : mapper.getDeclaredFields()) {
      if (Modifier.isStatic(field.getModifiers())
          && (field.getType() == IntWritable.class || field.getType() == LongWritable.class)) {
        field.setAccessible(true);
        numbers.put(field, String.valueOf(field.get(null)));
      }
    }
  }

  public boolean isUntouched() throws IllegalAccessException {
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
            || ((type.isPrimitive() || type == String.class) && isLiteral(field))
            || IMMUTABLE.contains(type)
            || (type.isEnum() && hasOnlyStaticFields(type)));
  }

  /** Any other value might be a random id or the time, which each JVM would have its own of. */
  private boolean isLiteral(Field field) {
    String name = field.getDeclaringClass().getName().replace('.', '/') + ".class";
    try (InputStream bytes = classes.open(name)) {
      return ClassFile.of().parse(bytes.readAllBytes()).fields().stream()
          .filter(each -> each.fieldName().equalsString(field.getName()))
          .anyMatch(each -> each.findAttribute(Attributes.constantValue()).isPresent());
    } catch (IOException | IllegalArgumentException _) {
      return false;
    }
  }

  private static boolean hasOnlyStaticFields(Class<?> type) {
    return Stream.of(type.getDeclaredFields())
        .allMatch(field -> Modifier.isStatic(field.getModifiers()));
  }
}
