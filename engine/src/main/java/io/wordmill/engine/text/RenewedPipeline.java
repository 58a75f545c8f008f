package io.wordmill.engine.text;

import io.wordmill.engine.read.Chunk;
import io.wordmill.engine.read.Chunks;
import io.wordmill.spec.Counters;
import java.util.function.Supplier;

/**
 * Replaces a thread's pipeline after each long line. Its splitter and n-grams keep their buffers
 * and their last text, so every thread would otherwise go on holding the longest line that it met.
 */
final class RenewedPipeline implements Chunks.Handler {
  private final Supplier<Pipeline> newPipeline;
  private Pipeline pipeline;
  private Counters earlier = Counters.NONE;

  RenewedPipeline(Supplier<Pipeline> newPipeline) {
    this.newPipeline = newPipeline;
    this.pipeline = newPipeline.get();
  }

  @Override
  public void handle(Chunk chunk) {
    pipeline.handle(chunk);
    if (chunk.isLong()) {
      earlier = counters();
      pipeline = newPipeline.get();
    }
  }

  Counters counters() {
    return earlier.plus(pipeline.counters());
  }
}
