package io.wordmill.engine.codec;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.math.BigInteger;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.io.input.UnsynchronizedByteArrayInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a bzip2 file from any byte: the text of the first block that starts there or later, and of
 * all that follow. Blocks start at any bit, with a 48-bit mark. Each is wrapped as a stream of its
 * own for the library, which checks its CRC.
 *
 * <p>The mark may also occur by chance, so the search for a first block passes over what does not
 * decode. That hides no damage: from then on each block must follow the last exactly, and the
 * reader of the range before this one reads on into this range's first block.
 */
public final class Bzip2Blocks extends BulkInputStream {
  private static final long BLOCK_MARK = 0x314159265359L;
  private static final long END_MARK = 0x177245385090L;
  private static final int MARK_BITS = 48;
  private static final int CRC_BITS = 32;
  private static final int HEADER_BITS = 32;

  /** "BZh0": a stream's header is this plus its block size, from 1 to 9. */
  private static final long HEADER = 0x425a6830;

  /** 900,000 symbols of at most 20 bits, and their tables. */
  private static final long LONGEST_BLOCK_BITS = 20_000_000;

  /**
   * How many chance marks a block may hold. Even one is in about one block of a hundred million.
   */
  private static final int CHANCE_MARKS = 2;

  /** Holds an ordinary block. Repeated bytes can expand one to 46 MB, and the rest is streamed. */
  private static final int BUFFERED_BYTES = 2 << 20;

  private final BitWindow bits;
  private final boolean startsFile;
  private final long rangeBits;
  private InputStream text = InputStream.nullInputStream();
  private long position = -1;
  private long produced;
  private long lengthInRange = Long.MAX_VALUE;
  private boolean ended;

  /** The CRC of the stream's blocks so far, which is whole only if its header was read. */
  private int streamCrc;

  private boolean sawHeader;

  /** The range is the first {@code rangeLength} bytes of {@code stored}. */
  public Bzip2Blocks(InputStream stored, boolean startsFile, long rangeLength) {
    this.bits = new BitWindow(stored);
    this.startsFile = startsFile;
    this.rangeBits = rangeLength * Byte.SIZE;
  }

  /** How much text the range's blocks hold; {@link Long#MAX_VALUE} until a later block is read. */
  public long lengthInRange() {
    return lengthInRange;
  }

  @Override
  public int read(byte[] into, int at, int length) throws IOException {
    if (position < 0) {
      if (startsFile) {
        readHeader(0);
      } else {
        ended = !decodeFirstBlock();
      }
    }
    int count = text.read(into, at, length);
    while (count < 0) {
      if (ended) {
        return -1;
      }
      advance();
      count = text.read(into, at, length);
    }
    produced += count;
    return count;
  }

  @Override
  public void close() throws IOException {
    bits.close();
  }

  private boolean decodeFirstBlock() throws IOException {
    for (position = findMark(0, rangeBits);
        position >= 0;
        position = findMark(position + 1, rangeBits)) {
      if (bits.get(position, MARK_BITS) == BLOCK_MARK && decodeBlock()) {
        return true;
      }
    }
    position = 0;
    return false;
  }

  private void advance() throws IOException {
    long mark = bits.get(position, MARK_BITS);
    if (mark == END_MARK) {
      endStream();
      return;
    }
    if (position >= rangeBits) {
      lengthInRange = Math.min(lengthInRange, produced);
    }
    if (mark != BLOCK_MARK || !decodeBlock()) {
      throw new IOException("a block is damaged or cut short");
    }
  }

  private void readHeader(long at) throws IOException {
    long blockSize = bits.get(at, HEADER_BITS) - HEADER;
    if (blockSize < 1 || blockSize > 9) {
      throw new IOException("no bzip2 header");
    }
    position = at + HEADER_BITS;
    streamCrc = 0;
    sawHeader = true;
  }

  private void endStream() throws IOException {
    int crc = (int) bits.get(position + MARK_BITS, CRC_BITS);
    if (sawHeader && crc != streamCrc) {
      throw new IOException("a stream's CRC is wrong");
    }
    long next = Math.ceilDiv(position + MARK_BITS + CRC_BITS, Byte.SIZE) * Byte.SIZE;
    bits.forgetBefore(next);
    ended = !bits.has(next + 1) || bits.get(next, Byte.SIZE) == 0;
    if (ended) {
      Padding.refuseIf(!bits.isZeroFrom(next));
    } else {
      readHeader(next);
    }
  }

  /** Decodes the block at the position and moves past it, or returns false. */
  private boolean decodeBlock() throws IOException {
    bits.forgetBefore(position);
    long end = position + MARK_BITS + CRC_BITS;
    for (int attempt = 0; attempt <= CHANCE_MARKS; attempt++) {
      end = bits.find(BLOCK_MARK, END_MARK, end + 1, position + LONGEST_BLOCK_BITS);
      if (end < 0) {
        return false;
      }
      long crc = bits.get(position + MARK_BITS, CRC_BITS);
      InputStream decoded = decode(asStream(end, crc));
      if (decoded != null) {
        text = decoded;
        streamCrc = Integer.rotateLeft(streamCrc, 1) ^ (int) crc;
        position = end;
        return true;
      }
    }
    return false;
  }

  /** Searches in steps, so that a range without marks is never held whole in memory. */
  private long findMark(long from, long until) throws IOException {
    for (long start = from; start < until && bits.has(start + 1); start += LONGEST_BLOCK_BITS) {
      bits.forgetBefore(start);
      long found =
          bits.find(BLOCK_MARK, END_MARK, start, Math.min(until, start + LONGEST_BLOCK_BITS));
      if (found >= 0) {
        return found;
      }
    }
    return -1;
  }

  /** A stream of one block has that block's CRC as its own. */
  private byte[] asStream(long end, long crc) {
    int length = (int) (end - position);
    return BigInteger.valueOf(HEADER + 9)
        .shiftLeft(length)
        .or(bits.slice(position, end))
        .shiftLeft(MARK_BITS)
        .or(BigInteger.valueOf(END_MARK))
        .shiftLeft(CRC_BITS)
        .or(BigInteger.valueOf(crc))
        .shiftLeft(Math.floorMod(-length, Byte.SIZE))
        .toByteArray();
  }

  /** The block's text, or null if it does not decode. A long block's CRC is checked at its end. */
  private static @Nullable InputStream decode(byte[] stream) {
    try {
      // Asking for concatenated streams makes the library refuse anything after the block.
      InputStream decoder =
          new BZip2CompressorInputStream(
              UnsynchronizedByteArrayInputStream.builder().setByteArray(stream).get(), true);
      byte[] head = decoder.readNBytes(BUFFERED_BYTES);
      InputStream buffered = new ByteArrayInputStream(head);
      return head.length < BUFFERED_BYTES ? buffered : new SequenceInputStream(buffered, decoder);
    } catch (IOException | RuntimeException e) {
      return null;
    }
  }
}
