package io.wordmill.engine.spill;

import io.wordmill.engine.merge.BufferedConsumer;
import io.wordmill.engine.merge.OrderedOutput;
import io.wordmill.engine.merge.ParallelMerge;
import io.wordmill.engine.sort.BlockEncoder;
import io.wordmill.engine.sort.WordCursor;
import io.wordmill.spec.Counters;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;

/**
 * Writes a {@link Spill}. Its blocks are the blocks of a segment, so a reader can take them as is.
 */
public final class SpillWriter {
  private final SectionWriter file;
  private final int partitions;

  public SpillWriter(OutputStream out, String label, int partitions) {
    this.file = new SectionWriter(out, label);
    this.partitions = partitions;
  }

  /** Writes all words of the merge, and returns the bytes that they took. */
  public long write(ParallelMerge merge) throws IOException {
    OrderedOutput output = new OrderedOutput(file::writeBlocks);
    merge.run(Long.MIN_VALUE, () -> new SpillEncoder(output, merge.bufferBytes()));
    return file.position();
  }

  public void finish(Counters counters, Counters upstream) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream metadata = new DataOutputStream(bytes);
    writeCounters(counters, metadata);
    writeCounters(upstream, metadata);
    file.finish(partitions, bytes.toByteArray());
  }

  private static void writeCounters(Counters counters, DataOutputStream out) throws IOException {
    out.writeInt(counters.values().size());
    for (Map.Entry<String, Long> counter : counters.values().entrySet()) {
      out.writeUTF(counter.getKey());
      out.writeLong(counter.getValue());
    }
  }

  private static final class SpillEncoder extends BufferedConsumer {
    private final BlockEncoder blocks =
        new BlockEncoder((_, block, length) -> addBlock(block, length));

    SpillEncoder(OrderedOutput output, int limit) {
      super(output, limit);
    }

    @Override
    public void accept(WordCursor word) throws IOException {
      word.encodeTo(blocks);
    }

    @Override
    public void end() throws IOException {
      blocks.flush();
      super.end();
    }

    private void addBlock(byte[] block, int length) throws IOException {
      reserve(SectionFormat.HEADER_BYTES + length);
      size = SectionFormat.write(block, length, buffer, size);
    }
  }
}
