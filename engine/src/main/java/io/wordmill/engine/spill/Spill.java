package io.wordmill.engine.spill;

import io.wordmill.engine.sort.SegmentSet;
import io.wordmill.engine.storage.Storage;
import io.wordmill.spec.Counters;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** A published spill, with its footer read. It holds no file open. */
public final class Spill {
  private final SectionReader file;
  private final Counters counters;
  private final Counters upstream;

  public Spill(Storage storage, String path, String label) throws IOException {
    file = new SectionReader(storage, path, label);
    DataInputStream metadata = file.metadata();
    counters = readCounters(metadata);
    upstream = readCounters(metadata);
  }

  /** The counters of the task that wrote it. */
  public Counters counters() {
    return counters;
  }

  /** The total counters of the spills that its task read. */
  public Counters upstream() {
    return upstream;
  }

  /** Adds one partition to the segments as their partition 0: all of it, or on failure none. */
  public void load(int partition, SegmentSet segments) throws IOException {
    segments.add(
        blocks -> file.read(partition, (block, length) -> blocks.accept(0, block, length)));
  }

  private static Counters readCounters(DataInputStream in) throws IOException {
    Map<String, Long> values = new HashMap<>();
    for (int left = in.readInt(); left > 0; left--) {
      values.put(in.readUTF(), in.readLong());
    }
    return new Counters(values);
  }
}
