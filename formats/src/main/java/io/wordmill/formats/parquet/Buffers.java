package io.wordmill.formats.parquet;

import io.wordmill.engine.base.Bytes;
import java.io.IOException;

/** The memory of one reader. It is reserved in the task's budget before it is allocated. */
final class Buffers {
  /** Waits until a reader's total fits in the budget, or refuses the file. */
  @FunctionalInterface
  interface Budget {
    void reserve(long totalBytes) throws IOException;
  }

  private final Budget budget;
  private long total;

  Buffers(Budget budget) {
    this.budget = budget;
  }

  /** A padded array that grows, and then loses its content. */
  final class Buffer {
    private byte[] bytes = new byte[0];

    byte[] ofAtLeast(int length) throws IOException {
      if (length + Bytes.PADDING > bytes.length) {
        // A little spare, as the pages of a column are alike in size.
        int capacity = length + length / 16 + Bytes.PADDING;
        change(capacity - bytes.length);
        // Let go of the old array first, so that the two need not fit together.
        bytes = new byte[0];
        bytes = new byte[capacity];
      }
      return bytes;
    }
  }

  int[] newInts(int length) throws IOException {
    change((long) Integer.BYTES * length);
    return new int[length];
  }

  void change(long bytes) throws IOException {
    total += bytes;
    if (bytes > 0) {
      budget.reserve(total);
    }
  }
}
