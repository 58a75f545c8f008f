package io.wordmill.engine.job.cluster;

import io.wordmill.engine.plan.FileRange;
import io.wordmill.engine.plan.Planner;
import io.wordmill.engine.plan.SkippedFiles;
import io.wordmill.engine.spill.SectionReader;
import io.wordmill.engine.spill.SectionWriter;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Storage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/** A run's stored plan. Each split is a section, so a mapper reads only its own ranges. */
public final class PlanFile {
  private static final String LABEL = "plan";

  private final SectionReader file;
  private final int partitions;
  private final String replacedOutput;
  private final SkippedFiles skipped;

  public PlanFile(Storage storage, String path) throws IOException {
    file = new SectionReader(storage, path, LABEL);
    DataInputStream metadata = file.metadata();
    partitions = metadata.readInt();
    replacedOutput = metadata.readUTF();
    // Optional: the first release did not write it.
    skipped =
        metadata.available() == 0
            ? SkippedFiles.NONE
            : new SkippedFiles(metadata.readLong(), metadata.readUTF());
  }

  public static void write(
      OutputStream out,
      Planner planner,
      int partitions,
      String replacedOutput,
      SkippedFiles skipped)
      throws IOException {
    SectionWriter file = new SectionWriter(out, LABEL);
    int splits = planner.split((split, range) -> file.write(split, encode(range)));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream metadata = new DataOutputStream(bytes);
    metadata.writeInt(partitions);
    metadata.writeUTF(replacedOutput);
    if (skipped.first() != null) {
      metadata.writeLong(skipped.count());
      metadata.writeUTF(skipped.first());
    }
    file.finish(splits, bytes.toByteArray());
  }

  public int splits() {
    return file.sections();
  }

  public int partitions() {
    return partitions;
  }

  /** The fingerprint of what was at the output path when the run was planned. */
  public String replacedOutput() {
    return replacedOutput;
  }

  public SkippedFiles skipped() {
    return skipped;
  }

  public List<FileRange> ranges(int split) throws IOException {
    List<FileRange> ranges = new ArrayList<>();
    file.read(split, (bytes, length) -> ranges.add(decode(bytes, length)));
    return ranges;
  }

  private static byte[] encode(FileRange range) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    out.writeUTF(range.file().path());
    out.writeLong(range.file().length());
    out.writeLong(range.file().modified());
    out.writeLong(range.start());
    out.writeLong(range.end());
    return bytes.toByteArray();
  }

  private static FileRange decode(byte[] bytes, int length) throws IOException {
    DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes, 0, length));
    FileEntry file = new FileEntry(in.readUTF(), false, in.readLong(), in.readLong());
    return new FileRange(file, in.readLong(), in.readLong());
  }
}
