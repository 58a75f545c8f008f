package io.wordmill.engine.job;

import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a job may use of its machine or pod.
 *
 * @param memoryBytes the budget for tables, sorting, segments, output buffers, long lines and the
 *     windows of decoders
 * @param scratch where segments go that do not fit in the budget
 * @param areThreadsGiven whether even a small job must use all the threads
 */
public record Resources(int threads, long memoryBytes, Path scratch, boolean areThreadsGiven) {
  /** With less than this each, more threads only make more and smaller segments. */
  private static final long BYTES_PER_THREAD = 16 << 20;

  private static final int MAX_THREADS = 1024;

  /** Until then the code is still being compiled, and the compiler makes better use of a core. */
  private static final long INPUT_BYTES_PER_THREAD = 2 << 20;

  public Resources(int threads, long memoryBytes, Path scratch) {
    this(threads, memoryBytes, scratch, true);
  }

  /** Fills in what is not given from the processors and the heap of this JVM. */
  public static Resources fit(@Nullable Integer threads, @Nullable Long memory) {
    if (threads != null && (threads < 1 || threads > MAX_THREADS)) {
      throw new JobException(Reason.InvalidSpec, "--threads must be from 1 to " + MAX_THREADS);
    }
    if (memory != null && memory < 1 << 20) {
      throw new JobException(
          Reason.InvalidSpec, "--memory must be at least 1Mi: give a unit, as in 512Mi");
    }
    // The other half is for read buffers, libraries and the garbage collector.
    long halfOfHeap = Runtime.getRuntime().maxMemory() / 2;
    long budget = memory == null ? halfOfHeap : Math.min(memory, halfOfHeap);
    int wanted = threads == null ? Runtime.getRuntime().availableProcessors() : threads;
    return new Resources(
        Math.clamp(budget / BYTES_PER_THREAD, 1, wanted),
        budget,
        Path.of(System.getProperty("java.io.tmpdir")),
        threads != null);
  }

  Resources atMost(long bytes) {
    return new Resources(threads, Math.min(memoryBytes, bytes), scratch, areThreadsGiven);
  }

  /** For about so much text, or any amount if that is negative. */
  Resources forInput(long textBytes) {
    if (areThreadsGiven || textBytes < 0) {
      return this;
    }
    int wanted = Math.clamp(Math.ceilDiv(textBytes, INPUT_BYTES_PER_THREAD), 1, threads);
    return new Resources(wanted, memoryBytes, scratch);
  }

  /** For tables and later for output. A table that is kept until then has the segments' share. */
  public long workingBytes() {
    return memoryBytes - segmentBytes();
  }

  long workingBytesPerThread() {
    return workingBytes() / threads;
  }

  long segmentBytes() {
    return memoryBytes / 3;
  }
}
