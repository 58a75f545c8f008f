package io.wordmill.formats.parquet;

import io.wordmill.engine.plan.FileRange;
import io.wordmill.engine.read.RangeInput;
import io.wordmill.engine.records.Field;
import io.wordmill.engine.records.FileFormat;
import io.wordmill.engine.records.RecordBatch;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.formats.ColumnNames;
import io.wordmill.spec.Compression;
import io.wordmill.spec.Limits;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.column.ColumnReader;
import org.jspecify.annotations.Nullable;

/**
 * Parquet as one job's input. A row is a record, and a row group belongs to the range in which its
 * text column starts.
 */
public final class ParquetFormat implements FileFormat {
  private record Known(FileEntry file, Footer footer) {}

  /** The ranges of a file are opened one after another, so they mostly share one parse. */
  private volatile @Nullable Known last;

  private ParquetFormat() {}

  public static FileFormat create() {
    return new ParquetFormat();
  }

  @Override
  public boolean canCut(FileEntry file) {
    return !file.isPipe() && Compression.ofFile(file.path()) == Compression.None;
  }

  @Override
  public Cursor open(RangeInput input, List<Field> fields) throws IOException {
    FileRange range = input.range();
    FileEntry entry = range.file();
    Buffers buffers = new Buffers(input::reserve);
    boolean canSeek = canCut(entry);
    StoredFile file =
        canSeek ? StoredFile.of(input) : StoredFile.inMemory(entry.path(), input.bytes(), buffers);
    Known known = last;
    if (known == null || !known.file().equals(entry)) {
      known = new Known(entry, Footer.read(file, buffers, names -> choose(names, fields)));
      last = known;
    }
    Footer footer = known.footer();
    List<Footer.Group> groups =
        footer.groups().stream()
            .filter(
                group ->
                    !canSeek || (group.start() >= range.start() && group.start() < range.end()))
            .toList();
    boolean notesMissing = range.start() == 0 && footer.columns().size() < fields.size();
    return new Rows(footer, new RowReader(file, footer.columns(), groups, buffers), notesMissing);
  }

  private static List<Integer> choose(ColumnNames names, List<Field> fields) {
    List<Integer> indexes = new ArrayList<>(List.of(names.require(fields.getFirst())));
    fields.stream().skip(1).forEach(field -> indexes.add(names.find(field)));
    return indexes;
  }

  private static final class Rows implements Cursor {
    private final Footer footer;
    private final RowReader rows;
    private final boolean notesMissing;
    private boolean isDescribed;

    Rows(Footer footer, RowReader rows, boolean notesMissing) {
      this.footer = footer;
      this.rows = rows;
      this.notesMissing = notesMissing;
    }

    @Override
    public boolean fill(RecordBatch batch) throws IOException {
      if (!isDescribed) {
        batch.describe("row", footer.names());
        if (notesMissing) {
          batch.noteFileWithoutField();
        }
        isDescribed = true;
      }
      Cells[] cells = new Cells[footer.columns().size()];
      for (int i = 0; i < cells.length; i++) {
        cells[i] =
            new FieldCells(batch, footer.positions().get(i), ValueText.of(footer.columns().get(i)));
      }
      while (!batch.isFull()) {
        if (!rows.next(cells)) {
          return false;
        }
        batch.endRecord(rows.row());
      }
      return true;
    }

    @Override
    public void close() throws IOException {
      rows.close();
    }
  }

  private record FieldCells(RecordBatch batch, int field, @Nullable ValueText text)
      implements Cells {
    @Override
    public void add(ColumnReader value) throws IOException {
      if (text != null) {
        batch.add(field, text.of(value));
        return;
      }
      ByteBuffer bytes = value.getBinary().toByteBuffer();
      if (bytes.remaining() > Limits.LINE_BYTES) {
        throw UnreadableFile.pastLimit("a cell", (Limits.LINE_BYTES >> 20) + " MiB", "break it up");
      }
      int start = bytes.arrayOffset() + bytes.position();
      batch.add(field, bytes.array(), start, start + bytes.remaining());
    }

    @Override
    public void addNothing(boolean isEmptyList) {
      if (isEmptyList) {
        batch.addEmptyList(field);
      } else {
        batch.addNull(field);
      }
    }

    @Override
    public void endElement() {
      batch.endElement(field);
    }
  }
}
