package io.wordmill.engine.records;

import io.wordmill.engine.read.Chunks;
import io.wordmill.spec.Counters;

/** Finds the records in one thread's chunks. */
interface ChunkReader extends Chunks.Handler {
  Counters counters();
}
