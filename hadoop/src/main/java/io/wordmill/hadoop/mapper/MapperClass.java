package io.wordmill.hadoop.mapper;

import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import org.apache.hadoop.mapreduce.Mapper;

/** Finds the user's Mapper, and says what is wrong with a class that cannot be one. */
final class MapperClass {
  private MapperClass() {}

  /** Runs none of the user's code. */
  static Constructor<?> constructor(UserClasses classes, String name, String jar) {
    Class<?> type = find(classes, name, jar);
    if (org.apache.hadoop.mapred.Mapper.class.isAssignableFrom(type)) {
      throw unfit(
          name
              + " uses the old org.apache.hadoop.mapred API: port it to "
              + Mapper.class.getName());
    }
    if (!Mapper.class.isAssignableFrom(type)) {
      throw unfit(name + " does not extend " + Mapper.class.getName() + nestedHint(type));
    }
    if (Modifier.isAbstract(type.getModifiers())) {
      throw unfit(name + " is abstract: name a subclass");
    }
    try {
      Constructor<?> constructor = type.getDeclaredConstructor();
      constructor.setAccessible(true);
      return constructor;
    } catch (NoSuchMethodException e) {
      throw unfit(
          name + " needs a constructor without arguments, and to be static if it is nested");
    }
  }

  /** A shell eats the {@code $} of a nested class's name, so a dot may stand for it. */
  private static Class<?> find(UserClasses classes, String name, String jar) {
    StringBuilder binaryName = new StringBuilder(name);
    while (true) {
      try {
        return Class.forName(binaryName.toString(), false, classes);
      } catch (ClassNotFoundException e) {
        int dot = binaryName.lastIndexOf(".");
        if (dot < 0) {
          throw unfit(
              "%s has no class %s: give its full name, such as org.example.WordCount.TokenMapper"
                  .formatted(jar, name));
        }
        binaryName.setCharAt(dot, '$');
      }
    }
  }

  private static String nestedHint(Class<?> type) {
    for (Class<?> nested : type.getDeclaredClasses()) {
      if (Mapper.class.isAssignableFrom(nested)) {
        return ": did you mean " + nested.getCanonicalName() + "?";
      }
    }
    return "";
  }

  private static JobException unfit(String message) {
    return new JobException(Reason.MapperFailed, message);
  }
}
