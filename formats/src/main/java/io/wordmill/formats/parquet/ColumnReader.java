package io.wordmill.formats.parquet;

import static io.wordmill.formats.parquet.UnreadableFile.damagedUnless;
import static io.wordmill.formats.parquet.UnreadableFile.required;
import static java.util.Objects.requireNonNull;

import io.wordmill.spec.JobException;
import io.wordmill.spec.Limits;
import java.io.Closeable;
import java.io.IOException;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.jspecify.annotations.Nullable;

/**
 * Reads one column. Each entry of a page has two levels. The repetition level is the depth of the
 * list in which it starts a new element, and zero starts a row. A definition level below the
 * column's own is a null or an empty list.
 */
final class ColumnReader implements Closeable {
  private static final int UNREAD = -1;

  private final Column column;
  private final Buffers buffers;
  private final Buffers.Buffer compressed;
  private final Buffers.Buffer dataPage;
  private final Buffers.Buffer dictionaryPage;
  private final Value value = new Value();

  private @Nullable PageReader pages;
  private @Nullable Dictionary dictionary;

  /** The entries of the row group that are in pages not yet read. */
  private long unread;

  private int leftInPage;
  private @Nullable RleDecoder repetitions;
  private @Nullable RleDecoder definitions;
  private ValueDecoder values = _ -> {};

  private int nextRepetition = UNREAD;

  ColumnReader(Column column, Buffers buffers, Buffers.Buffer compressed) {
    this.column = column;
    this.buffers = buffers;
    this.compressed = compressed;
    this.dataPage = buffers.new Buffer();
    this.dictionaryPage = buffers.new Buffer();
  }

  void startGroup(StoredFile file, Footer.Chunk chunk) throws IOException {
    close();
    if (dictionary != null) {
      buffers.change(-dictionary.indexBytes());
      dictionary = null;
    }
    pages = new PageReader(file, chunk, compressed);
    unread = chunk.values();
    nextRepetition = UNREAD;
  }

  /**
   * Reads one element of the list at this depth, or one row at depth zero.
   *
   * @param repetition the level with which it must start
   */
  void readElement(int repetition, int depth, Cells cells) throws IOException {
    damagedUnless(hasEntry(), "a column has too few rows");
    damagedUnless(peekRepetition() == repetition, "a list does not fit its row");
    do {
      leftInPage--;
      nextRepetition = UNREAD;
      int level = definitions == null ? 0 : definitions.next();
      if (level == column.definitionLevel()) {
        values.next(value);
        if (value.end - value.start > Limits.LINE_BYTES) {
          throw cellTooLong();
        }
        cells.add(value);
      } else {
        damagedUnless(level < column.definitionLevel(), "a level is too high");
        cells.addNothing(column.isEmptyList(level));
      }
    } while (peekRepetition() > depth);
  }

  /** The repetition level of the next entry, or zero if there is none. */
  int peekRepetition() throws IOException {
    if (nextRepetition == UNREAD) {
      boolean hasLevel = column.repetitionLevel() > 0 && hasEntry();
      nextRepetition = hasLevel ? requireNonNull(repetitions).next() : 0;
      damagedUnless(nextRepetition <= column.repetitionLevel(), "a level is too high");
    }
    return nextRepetition;
  }

  void endGroup() {
    damagedUnless(leftInPage == 0 && unread == 0, "a column has too many rows");
  }

  static UnreadableFile cellTooLong() {
    return UnreadableFile.pastLimit("a cell", (Limits.LINE_BYTES >> 20) + " MiB", "break it up");
  }

  JobException explain(UnreadableFile refusal, long row, String path) {
    return refusal.at("row " + row + " of " + path + ", in the column " + column.name() + ",");
  }

  private boolean hasEntry() throws IOException {
    while (leftInPage == 0 && unread > 0) {
      readPage(requireNonNull(pages));
    }
    return leftInPage > 0;
  }

  private void readPage(PageReader pages) throws IOException {
    PageHeader header = pages.readHeader();
    switch (required(header.getType())) {
      case DICTIONARY_PAGE -> {
        DictionaryPageHeader details = required(header.getDictionary_page_header());
        damagedUnless(dictionary == null, "a page is out of place");
        PageBytes page = pages.readBody(header, dictionaryPage);
        dictionary = new Dictionary(page, details.getNum_values(), column.width(), buffers);
      }
      case DATA_PAGE -> {
        DataPageHeader details = required(header.getData_page_header());
        PageBytes page = pages.readBody(header, dataPage);
        repetitions =
            sizedLevels(page, column.repetitionLevel(), details.getRepetition_level_encoding());
        definitions =
            sizedLevels(page, column.definitionLevel(), details.getDefinition_level_encoding());
        startPage(page, details.getNum_values(), required(details.getEncoding()));
      }
      case DATA_PAGE_V2 -> {
        DataPageHeaderV2 details = required(header.getData_page_header_v2());
        PageBytes page = pages.readBody(header, dataPage);
        repetitions =
            levels(
                page.split(details.getRepetition_levels_byte_length()), column.repetitionLevel());
        definitions =
            levels(
                page.split(details.getDefinition_levels_byte_length()), column.definitionLevel());
        startPage(page, details.getNum_values(), required(details.getEncoding()));
      }
      case INDEX_PAGE -> pages.readBody(header, dataPage);
    }
  }

  private void startPage(PageBytes page, int entries, Encoding encoding) {
    damagedUnless(entries >= 0 && entries <= unread, "a page has too many values");
    leftInPage = entries;
    unread -= entries;
    // A page of nulls may lack even the header of its encoding.
    values =
        ValueDecoder.of(
            page.remaining() == 0 ? Encoding.PLAIN : encoding, page, column, dictionary);
  }

  private static @Nullable RleDecoder sizedLevels(
      PageBytes page, int highest, @Nullable Encoding encoding) {
    if (highest == 0) {
      return null;
    }
    if (encoding != Encoding.RLE) {
      throw UnreadableFile.unsupported("the encoding " + encoding + " for levels");
    }
    return levels(page.split(page.readInt()), highest);
  }

  private static @Nullable RleDecoder levels(PageBytes bytes, int highest) {
    int width = Integer.SIZE - Integer.numberOfLeadingZeros(highest);
    return highest == 0 ? null : new RleDecoder(bytes, width);
  }

  @Override
  public void close() throws IOException {
    if (pages != null) {
      pages.close();
      pages = null;
    }
  }
}
