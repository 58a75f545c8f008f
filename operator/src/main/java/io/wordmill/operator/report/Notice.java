package io.wordmill.operator.report;

import io.wordmill.crds.Condition;
import io.wordmill.crds.FailedAttempt;
import io.wordmill.crds.Run;
import io.wordmill.crds.WordCountJobStatus;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Something that happened to a WordCountJob, and is worth an event. */
public record Notice(boolean warning, String reason, String message) {
  public static final String WORK_DIRECTORY_LEFT = "WorkDirectoryLeft";

  public static List<Notice> between(WordCountJobStatus before, WordCountJobStatus after) {
    List<Notice> notices = new ArrayList<>();
    Run run = after.run();
    boolean sameRun = Objects.equals(before.run(), run);
    if (run != null && !sameRun) {
      notices.add(new Notice(false, "Started", "started run " + run.name()));
    }
    for (FailedAttempt failure : after.recentFailures()) {
      if (!before.recentFailures().contains(failure)) {
        notices.add(
            new Notice(
                true,
                "TaskFailed",
                "%s task %d failed in pod %s: %s"
                    .formatted(
                        failure.stage(), failure.index(), failure.pod(), failure.message())));
      }
    }
    for (String type :
        List.of(Condition.BLOCKED, Condition.SUSPENDED, Condition.FAILED, Condition.COMPLETE)) {
      boolean warning = type.equals(Condition.BLOCKED) || type.equals(Condition.FAILED);
      after
          .holding(type)
          .filter(
              now ->
                  !sameRun
                      || before
                          .holding(type)
                          .filter(then -> then.reason().equals(now.reason()))
                          .isEmpty())
          .ifPresent(now -> notices.add(new Notice(warning, now.reason(), now.message())));
    }
    for (String directory : after.leftBehind()) {
      if (!before.leftBehind().contains(directory)) {
        notices.add(
            new Notice(
                true,
                WORK_DIRECTORY_LEFT,
                "gave up on removing "
                    + directory
                    + "; if it exists, `wordmill clean` with that path removes it"));
      }
    }
    return notices;
  }
}
