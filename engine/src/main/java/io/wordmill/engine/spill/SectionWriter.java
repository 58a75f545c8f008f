package io.wordmill.engine.spill;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/** Writes sections in rising order, and then the footer. The caller closes the stream. */
public final class SectionWriter {
  private final DataOutputStream out;
  private final String label;
  private final List<Long> sectionEnds = new ArrayList<>();
  private long position;

  /** The label says what the file is, so that one file cannot pass for another. */
  public SectionWriter(OutputStream file, String label) {
    this.out = new DataOutputStream(new BufferedOutputStream(file, 64 << 10));
    this.label = label;
  }

  /** Appends blocks that are already in the {@link SectionFormat}. */
  public void writeBlocks(int section, byte[] blocks, int length) throws IOException {
    endSectionsBefore(section);
    out.write(blocks, 0, length);
    position += length;
  }

  public void write(int section, byte[] payload) throws IOException {
    byte[] block = new byte[SectionFormat.HEADER_BYTES + payload.length];
    writeBlocks(section, block, SectionFormat.write(payload, payload.length, block, 0));
  }

  /** The bytes of all sections so far. */
  public long position() {
    return position;
  }

  public void finish(int sections, byte[] metadata) throws IOException {
    endSectionsBefore(sections);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream footer = new DataOutputStream(bytes);
    footer.writeInt(SectionFormat.MAGIC);
    footer.writeInt(SectionFormat.VERSION);
    footer.writeUTF(label);
    footer.writeInt(sections);
    for (long end : sectionEnds) {
      footer.writeLong(end);
    }
    footer.write(metadata);
    write(sections, bytes.toByteArray());
    out.writeInt(SectionFormat.HEADER_BYTES + bytes.size());
    out.writeInt(SectionFormat.MAGIC);
    out.flush();
  }

  private void endSectionsBefore(int section) {
    while (sectionEnds.size() < section) {
      sectionEnds.add(position);
    }
  }
}
