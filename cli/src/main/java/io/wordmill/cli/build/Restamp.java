package io.wordmill.cli.build;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * Rewrites picocli's classes in Java 8's format, with the same code. They ship in Java 5's, which
 * JDK 25 leaves out of an AOT cache. Without this step, a count of a tiny file takes 170 ms instead
 * of 100 (medians of 21 runs on two cores).
 */
public final class Restamp {
  private Restamp() {}

  /** The jar must also be on the class path, as working out stack maps looks at its classes. */
  public static void main(String[] arguments) throws IOException {
    ClassTransform newVersion =
        (builder, element) ->
            builder.with(
                element instanceof ClassFileVersion
                    ? ClassFileVersion.of(ClassFile.JAVA_8_VERSION, 0)
                    : element);
    ClassTransform newStackMaps = ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL);
    ClassFile classes = ClassFile.of(ClassFile.StackMapsOption.GENERATE_STACK_MAPS);
    try (FileSystem jar = FileSystems.newFileSystem(Path.of(arguments[0]));
        Stream<Path> files = Files.walk(jar.getPath("picocli"))) {
      for (Path file : files.filter(path -> path.toString().endsWith(".class")).toList()) {
        Files.write(
            file, classes.transformClass(classes.parse(file), newVersion.andThen(newStackMaps)));
      }
    }
  }
}
