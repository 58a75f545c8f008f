package io.wordmill.engine.job.cluster;

import static java.util.Objects.requireNonNull;

import io.wordmill.engine.commit.Provenance;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A run's stored plan. Each split is a section, so a mapper reads only its own ranges. */
public final class PlanFile {
  private static final String LABEL = "plan";

  private final SectionReader file;
  private final int partitions;
  private final String replacedOutput;
  private final SkippedFiles skipped;
  private final @Nullable Provenance provenance;
  private final long inputBytes;
  private final String mapperJarVersion;

  public PlanFile(Storage storage, String path) throws IOException {
    file = new SectionReader(storage, path, LABEL);
    DataInputStream metadata = file.metadata();
    partitions = metadata.readInt();
    replacedOutput = metadata.readUTF();
    // The first release wrote nothing further.
    boolean hasMore = metadata.available() > 0;
    long skippedFiles = hasMore ? metadata.readLong() : 0;
    skipped =
        skippedFiles == 0 ? SkippedFiles.NONE : new SkippedFiles(skippedFiles, metadata.readUTF());
    provenance = hasMore ? readProvenance(metadata) : null;
    inputBytes = hasMore ? metadata.readLong() : 0;
    mapperJarVersion = hasMore ? metadata.readUTF() : "";
  }

  public static void write(
      OutputStream out,
      Planner planner,
      int partitions,
      String replacedOutput,
      SkippedFiles skipped,
      Provenance provenance,
      String mapperJarVersion)
      throws IOException {
    SectionWriter file = new SectionWriter(out, LABEL);
    int splits = planner.split((split, range) -> file.write(split, encode(range)));
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream metadata = new DataOutputStream(bytes);
    metadata.writeInt(partitions);
    metadata.writeUTF(replacedOutput);
    metadata.writeLong(skipped.count());
    if (skipped.count() > 0) {
      metadata.writeUTF(requireNonNull(skipped.first()));
    }
    write(provenance, metadata);
    metadata.writeLong(Math.max(planner.bytes(), 0));
    metadata.writeUTF(mapperJarVersion);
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

  /** Null in a plan of the first release. */
  public @Nullable Provenance provenance() {
    return provenance;
  }

  /** The stored size of the input, or 0 if that is unknown. */
  long inputBytes() {
    return inputBytes;
  }

  String mapperJarVersion() {
    return mapperJarVersion;
  }

  public List<FileRange> ranges(int split) throws IOException {
    List<FileRange> ranges = new ArrayList<>();
    file.read(split, (bytes, length) -> ranges.add(decode(bytes, length)));
    return ranges;
  }

  private static void write(Provenance provenance, DataOutputStream out) throws IOException {
    write(provenance.inputs(), out);
    out.writeInt(provenance.settings().size());
    for (Map.Entry<String, String> setting : provenance.settings().entrySet()) {
      out.writeUTF(setting.getKey());
      out.writeUTF(setting.getValue());
    }
    out.writeInt(provenance.moreInputs());
    write(provenance.addedRuns(), out);
  }

  private static void write(List<String> texts, DataOutputStream out) throws IOException {
    out.writeInt(texts.size());
    for (String text : texts) {
      out.writeUTF(text);
    }
  }

  private static Provenance readProvenance(DataInputStream in) throws IOException {
    List<String> inputs = readTexts(in);
    Map<String, String> settings = new HashMap<>();
    for (int left = in.readInt(); left > 0; left--) {
      settings.put(in.readUTF(), in.readUTF());
    }
    return new Provenance(inputs, in.readInt(), settings, readTexts(in));
  }

  private static List<String> readTexts(DataInputStream in) throws IOException {
    List<String> texts = new ArrayList<>();
    for (int left = in.readInt(); left > 0; left--) {
      texts.add(in.readUTF());
    }
    return texts;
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
