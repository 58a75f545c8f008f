package io.wordmill.engine.job;

import io.wordmill.engine.commit.PendingFile;
import io.wordmill.engine.merge.RunSet;
import io.wordmill.engine.merge.Totals;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Writes part files, and hands them to the committer once all of them are whole. */
final class StagedParts {
  private StagedParts() {}

  static Totals write(Steps steps, RunSet runs, int count, IntFunction<PendingFile> newPart)
      throws IOException {
    List<PendingFile> parts = new ArrayList<>();
    Totals totals =
        steps.writeParts(
            runs,
            count,
            part -> {
              parts.add(newPart.apply(part));
              return parts.getLast().create();
            });
    for (PendingFile part : parts) {
      part.publish();
    }
    return totals;
  }
}
