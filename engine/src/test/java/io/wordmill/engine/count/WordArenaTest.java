package io.wordmill.engine.count;

import static org.assertj.core.api.Assertions.assertThat;

import io.wordmill.engine.base.Bytes;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WordArenaTest {
  private static final int FILLS_PAGE = WordArena.PAGE_BYTES - WordArena.HEADER_BYTES;

  /** Words of zeros look the same as the free space after a record. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRecordCountsNoWordOfAnotherLengthWhereverItEnds(boolean endsPage) {
    byte[] zeros = new byte[200 + Bytes.PADDING];
    for (int stored = 16; stored < 100; stored++) {
      WordArena arena = new WordArena();
      if (endsPage) {
        arena.allocate(FILLS_PAGE - WordArena.recordBytes(stored), 0);
      }
      int record = arena.allocate(stored, 0);

      for (int length = 16; length < 200; length++) {
        long span = LongWord.span(0, length);
        assertThat(arena.countIfEqual(record, zeros, span, 1)).isEqualTo(length == stored);
        assertThat(arena.countIfEqual(WordArena.NONE, zeros, span, 1)).isFalse();
      }
      assertThat(arena.count(record)).isOne();
    }
  }

  @Test
  void prefetchingChangesNoRecordWhereverItEnds() {
    int[] lengths =
        IntStream.concat(
                IntStream.of(
                    FILLS_PAGE - WordArena.recordBytes(16), 16, FILLS_PAGE, 2 * FILLS_PAGE),
                IntStream.range(0, 200))
            .toArray();
    WordArena arena = new WordArena();
    int[] references = new int[lengths.length + 1];
    references[lengths.length] = WordArena.NONE;
    for (int i = 0; i < lengths.length; i++) {
      references[i] = arena.allocate(lengths[i], -1);
      int start = WordArena.start(references[i]);
      Arrays.fill(arena.page(references[i]), start, start + lengths[i], (byte) -1);
    }
    assertThat(arena.page(references[1])).isSameAs(arena.page(references[0]));

    arena.prefetch(references, 0, references.length);

    assertThat(arena.references()).isEqualTo(Arrays.copyOf(references, lengths.length));
    assertThat(arena.length(WordArena.NONE)).isZero();
    for (int i = 0; i < lengths.length; i++) {
      byte[] word = new byte[lengths[i]];
      Arrays.fill(word, (byte) -1);
      assertThat(arena.copy(references[i])).isEqualTo(word);
      assertThat(arena.count(references[i])).isEqualTo(-1);
    }
  }
}
