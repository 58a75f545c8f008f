package io.wordmill.bench.measure;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Wordmill, its peer and the machine's floor, ready to run in turn.
 *
 * @param floor what no counter could do without. It runs first, and so also fills the page cache.
 * @param expected the hash that Wordmill's output must have, where the peer counts another input or
 *     there is no peer. Otherwise the two outputs must be equal.
 */
public record Match(
    Contender wordmill, @Nullable Contender peer, Work floor, @Nullable String expected) {

  /** Every run of a match. */
  public record Runs(List<Sample> wordmill, List<Sample> peer, List<Sample> floor) {}

  public Match(Contender wordmill, Contender peer, Work floor) {
    this(wordmill, peer, floor, null);
  }

  public Runs play(int rounds) throws IOException {
    Runs runs = new Runs(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    for (int round = 0; round < rounds; round++) {
      runs.floor().add(floor.run());
      Contender.Run ours = wordmill.run();
      runs.wordmill().add(ours.sample());
      String right = expected;
      if (peer != null) {
        Contender.Run theirs = peer.run();
        runs.peer().add(theirs.sample());
        right = expected != null ? expected : theirs.digest();
      }
      if (!ours.digest().equals(right)) {
        throw new IOException("the outputs differ: " + ours.digest() + " is not " + right);
      }
    }
    return runs;
  }
}
