package io.wordmill.cli.show;

import io.wordmill.cli.terminal.RankedWord;
import io.wordmill.spec.Counters;
import java.io.IOException;

/** Ranks the words of an output, by count or against another output. */
interface Ranking {
  /** Gives up to {@code top} rows of each group, and returns the output's counters. */
  Counters forEach(int top, RankedWord.Visitor visitor) throws IOException;
}
