package io.wordmill.formats.parquet;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import shaded.parquet.org.apache.thrift.TBase;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.protocol.TProtocolUtil;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;

/** Parses footers and page headers within limits, which the library's own helpers do not take. */
final class Thrift {
  /** Fields of a later version are skipped by recursion. */
  private static final int MAX_SKIPPED_DEPTH = 64;

  static {
    TProtocolUtil.setMaxSkipDepth(MAX_SKIPPED_DEPTH);
  }

  private Thrift() {}

  /**
   * Fills a structure, and allocates no string or list longer than {@code mostBytes}.
   *
   * @param in throws a fault of the storage as an {@link UncheckedIOException}
   */
  static <T extends TBase<?, ?>> T read(T structure, InputStream in, long mostBytes, String what)
      throws IOException {
    try {
      structure.read(new TCompactProtocol(new TIOStreamTransport(in), mostBytes, mostBytes));
      return structure;
    } catch (UncheckedIOException e) {
      throw e.getCause();
    } catch (TException
        | IllegalArgumentException
        | IndexOutOfBoundsException
        | NullPointerException e) {
      // The generated code meets some damage with an unchecked exception.
      throw UnreadableFile.damaged(what + " cannot be parsed", e);
    }
  }
}
