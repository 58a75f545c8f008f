package io.wordmill.cli.show;

import io.wordmill.engine.output.ColumnarFormat;
import io.wordmill.engine.output.PartFormat;
import io.wordmill.engine.output.RecordFormat;
import io.wordmill.engine.output.RecordReader;
import io.wordmill.engine.sort.ScratchFile;
import io.wordmill.spec.Output;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Groups of parts, each merged into one. They share a scratch file, and so one descriptor. */
final class ScratchParts implements Closeable {
  private static final RecordFormat ANY_WORD =
      PartFormat.uncompressed(Output.Format.Csv, false, ColumnarFormat.NONE).text();

  private final ScratchFile file;

  ScratchParts() throws IOException {
    file = new ScratchFile(Path.of(System.getProperty("java.io.tmpdir")));
  }

  PartMerger.Part merge(List<PartMerger.Part> group) throws IOException {
    long start = file.size();
    Listing listing = new Listing(ANY_WORD, file.appending());
    PartMerger.mergeAtOnce(group, listing);
    listing.flush();
    long end = file.size();
    return () -> new RecordReader(ANY_WORD, file.reading(start, end), "a scratch file");
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
