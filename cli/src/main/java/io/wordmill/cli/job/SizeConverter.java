package io.wordmill.cli.job;

import io.wordmill.spec.JobException;
import io.wordmill.spec.Sizes;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a flag's value as {@link Sizes} does. */
public final class SizeConverter implements ITypeConverter<Long> {
  @Override
  public Long convert(String text) {
    try {
      return Sizes.parse(text);
    } catch (JobException e) {
      throw new TypeConversionException(String.valueOf(e.getMessage()));
    }
  }
}
