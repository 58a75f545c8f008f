package io.wordmill.bench.measure;

import java.io.OutputStream;
import java.util.zip.CRC32C;

/** A hash of the lines written to it, which may or may not depend on their order. */
final class LineHash extends OutputStream {
  private static final long ODD = 0x9E3779B97F4A7C15L;

  private final long weightOfEarlierLines;
  private final CRC32C line = new CRC32C();
  private long lines;
  private long bytes;
  private long hash;

  LineHash(boolean isOrdered) {
    weightOfEarlierLines = isOrdered ? ODD : 1;
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] text, int offset, int length) {
    int start = offset;
    for (int i = offset; i < offset + length; i++) {
      if (text[i] == '\n') {
        line.update(text, start, i - start);
        // Squared, or two words could swap their counts unnoticed: a CRC is linear.
        hash = hash * weightOfEarlierLines + line.getValue() * line.getValue();
        line.reset();
        lines++;
        start = i + 1;
      }
    }
    line.update(text, start, offset + length - start);
    bytes += length;
  }

  @Override
  public String toString() {
    return "%d lines in %d bytes with hash %016x".formatted(lines, bytes, hash);
  }
}
