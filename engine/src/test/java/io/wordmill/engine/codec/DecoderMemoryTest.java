package io.wordmill.engine.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.sun.management.ThreadMXBean;
import io.wordmill.spec.Compression;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import net.jpountz.lz4.LZ4FrameOutputStream;
import org.junit.jupiter.api.Test;

/** A decoder either needs little memory, or reserves it from the budget. */
class DecoderMemoryTest {
  /** 20 MB that fit in one bzip2 block. */
  private final byte[] padded = paddedNumbers();

  @Test
  void aBzip2BlockOfRepeatedBytesIsNotHeldWhole() throws IOException {
    byte[] stored = bzip2(padded);
    assertThat(blocks(stored).readAllBytes()).isEqualTo(padded);
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    long before = threads.getCurrentThreadAllocatedBytes();
    blocks(stored).transferTo(OutputStream.nullOutputStream());

    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(padded.length);
  }

  @Test
  void theCrcOfALongBzip2BlockIsCheckedByAReaderOfALaterRange() throws IOException {
    byte[] stored = bzip2(padded);
    // After the stream's header and the block's mark.
    stored[10] ^= 1;
    InputStream range = new Bzip2Blocks(new ByteArrayInputStream(stored), false, stored.length);

    assertThatIOException().isThrownBy(() -> range.transferTo(OutputStream.nullOutputStream()));
  }

  @Test
  void lz4ReservesItsBuffers() throws IOException {
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    try (OutputStream out =
        new LZ4FrameOutputStream(stored, LZ4FrameOutputStream.BLOCKSIZE.SIZE_4MB)) {
      out.write('a');
    }
    // A legacy frame with one block, which holds "b".
    stored.write(HexFormat.of().parseHex("02214c18020000001062"));
    List<Long> reserved = new ArrayList<>();

    try (InputStream text =
        Codecs.decompressing(
            Compression.Lz4, new ByteArrayInputStream(stored.toByteArray()), reserved::add)) {
      assertThat(text).hasContent("ab");
    }

    assertThat(reserved).containsExactly(8L << 20, 16L << 20);
  }

  private static byte[] paddedNumbers() {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < 40_000; i++) {
      text.append(i).repeat(' ', 500);
    }
    return text.toString().getBytes(UTF_8);
  }

  private static byte[] bzip2(byte[] text) throws IOException {
    ByteArrayOutputStream stored = new ByteArrayOutputStream();
    try (OutputStream out = Codecs.compressing(Compression.Bzip2, stored)) {
      out.write(text);
    }
    return stored.toByteArray();
  }

  private static InputStream blocks(byte[] stored) {
    return new Bzip2Blocks(new ByteArrayInputStream(stored), true, stored.length);
  }
}
