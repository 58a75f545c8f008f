package io.wordmill.spec;

import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Byte sizes, written as in Kubernetes: {@code 1024}, {@code 64Mi}, {@code 1.5G}. */
public final class Sizes {
  private static final Pattern SIZE = Pattern.compile("(\\d+(?:\\.\\d+)?)(?:([kKMGTP])(i?))?");

  private Sizes() {}

  /** Returns the bytes, or throws a {@link JobException} with {@link Reason#InvalidSpec}. */
  public static long parse(String text) {
    Matcher size = SIZE.matcher(text);
    if (size.matches()) {
      BigDecimal bytes = new BigDecimal(size.group(1));
      if (size.group(2) != null) {
        int power = "KMGTP".indexOf(Character.toUpperCase(size.group(2).charAt(0))) + 1;
        bytes =
            bytes.multiply(BigDecimal.valueOf(size.group(3).isEmpty() ? 1000 : 1024).pow(power));
      }
      if (bytes.toBigInteger().bitLength() < Long.SIZE) {
        return bytes.longValue();
      }
    }
    throw new JobException(
        Reason.InvalidSpec, "'" + text + "' is not a size such as 1024, 64Mi or 2Gi");
  }
}
