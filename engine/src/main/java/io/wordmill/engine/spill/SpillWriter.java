package io.wordmill.engine.spill;

import io.wordmill.engine.merge.BufferedConsumer;
import io.wordmill.engine.merge.MergeCursor;
import io.wordmill.engine.merge.OrderedOutput;
import io.wordmill.engine.merge.ParallelMerge;
import io.wordmill.engine.run.BlockEncoder;
import io.wordmill.engine.section.Frames;
import io.wordmill.engine.section.SectionWriter;
import io.wordmill.spec.Counters;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;

/** Writes a {@link Spill}. Its frames are the blocks of a run, so a reader can take them as is. */
public final class SpillWriter {
  private final SectionWriter file;
  private final int partitions;

  public SpillWriter(OutputStream out, String label, int partitions) {
    this.file = new SectionWriter(out, label);
    this.partitions = partitions;
  }

  /** Writes all words of the merge, and returns the bytes that they took. */
  public long write(ParallelMerge merge) throws IOException {
    OrderedOutput output = new OrderedOutput(file::writeFrames);
    merge.run(Long.MIN_VALUE, () -> new FrameEncoder(output, merge.bufferBytes()));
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

  private static final class FrameEncoder extends BufferedConsumer {
    private final BlockEncoder blocks =
        new BlockEncoder((_, block, length) -> addFrame(block, length));

    FrameEncoder(OrderedOutput output, int limit) {
      super(output, limit);
    }

    @Override
    public void accept(MergeCursor word) throws IOException {
      word.encodeTo(blocks);
    }

    @Override
    public void end() throws IOException {
      blocks.flush();
      super.end();
    }

    private void addFrame(byte[] block, int length) throws IOException {
      reserve(Frames.HEADER_BYTES + length);
      size = Frames.write(block, length, buffer, size);
    }
  }
}
