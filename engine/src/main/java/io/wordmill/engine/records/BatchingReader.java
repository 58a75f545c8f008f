package io.wordmill.engine.records;

import io.wordmill.engine.read.Chunk;
import io.wordmill.engine.read.Reading;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Input;

/** Passes on the records of each chunk in batches, and leaves their values where they lie. */
abstract sealed class BatchingReader implements ChunkReader permits TextRecords, JsonRecords {
  final RecordTally tally;
  final RecordBatch batch;
  final RecordSink sink;
  private final Counter counter;
  private long records;

  BatchingReader(InputFormat format, Counter counter, RecordSink sink, Reading reading) {
    this.tally = new RecordTally(format.fields());
    this.batch = new RecordBatch(tally, format.spec().get(Input.ON_MALFORMED), reading);
    this.sink = sink;
    this.counter = counter;
  }

  /** Starts the batch, and adds the chunk's records to it. */
  abstract void read(Chunk chunk);

  @Override
  public final void handle(Chunk chunk) {
    read(chunk);
    flush();
    batch.release();
    if (chunk.isLong()) {
      sink.shrink();
    }
  }

  @Override
  public Counters counters() {
    return tally.counters().plus(counter, records);
  }

  /** The sink may change the bytes of the records so far. */
  final void endRecord() {
    batch.endRecord(0);
    if (batch.isFull()) {
      flush();
    }
  }

  /** Counts records that are in no batch. */
  final void countRecords(int count) {
    records += count;
  }

  private void flush() {
    records += batch.continuesRecord() ? 0 : batch.records();
    sink.accept(batch);
    batch.clear();
  }
}
