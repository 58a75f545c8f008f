package io.wordmill.operator.decide.stages;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.wordmill.operator.children.Installation;
import io.wordmill.operator.decide.outcome.Cause;
import io.wordmill.operator.observe.Observation;
import io.wordmill.spec.Failure;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.util.Optional;

/** Refuses a spec before any pod is spent on it. */
public final class Admission {
  /** Linux cannot start a process with an environment variable of more than 128 KiB. */
  private static final int ASSIGNMENT_BYTES = 127 * 1024;

  private Admission() {}

  public static Optional<Cause> refusal(Observation seen, Installation installation) {
    Optional<String> userCode = seen.pipeline().userCode();
    if (userCode.isPresent() && !installation.allowsMappers()) {
      return Optional.of(
          new Cause(
              "MapperNotAllowed",
              userCode.get()
                  + " runs your own code, which this installation has not turned on (WORDMILL_ALLOW_MAPPERS, or the chart's allowMappers)"));
    }
    try {
      seen.pipeline().check();
    } catch (JobException e) {
      return Optional.of(new Cause(e.reason().name(), Failure.of(e).message()));
    }
    return seen.pipeline().work(seen.run()).assignment().getBytes(UTF_8).length <= ASSIGNMENT_BYTES
        ? Optional.empty()
        : Optional.of(
            new Cause(
                Reason.LimitExceeded.name(),
                "the paths and properties are past the limit of 127 KiB: use directories or globs, and hadoop.configMap"));
  }
}
