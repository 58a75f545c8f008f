package io.wordmill.engine.count;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class HashIndexTest {
  @Test
  void everyIdIsFoundAsLargerOnesShortenTheTags() {
    Random random = new Random(1);
    HashIndex index = new HashIndex(64);
    List<Integer> hashes = new ArrayList<>();
    for (int bits = 0; bits < 28; bits++) {
      // Few places, all at the end of the slots, and now and then the same hash.
      int hash = (random.nextInt(20) << 20) | (127 - random.nextInt(3));
      hashes.add(hash);
      int free = index.seek(hash, hash);
      while (index.idAt(free) != HashIndex.NONE) {
        free = index.seek(hash, free + 1);
      }
      index.put(free, hash, 1 << bits);

      for (int earlier = 0; earlier <= bits; earlier++) {
        List<Integer> candidates = candidatesOf(index, hashes.get(earlier));
        int[] first = new int[1];
        index.findAll(new int[] {hashes.get(earlier)}, 1, first);
        assertThat(candidates).contains(1 << earlier).startsWith(first[0]);
      }
    }
  }

  private static List<Integer> candidatesOf(HashIndex index, int hash) {
    List<Integer> ids = new ArrayList<>();
    for (int at = index.seek(hash, hash);
        index.idAt(at) != HashIndex.NONE;
        at = index.seek(hash, at + 1)) {
      ids.add(index.idAt(at));
    }
    return ids;
  }
}
