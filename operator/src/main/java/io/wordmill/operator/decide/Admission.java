package io.wordmill.operator.decide;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.wordmill.crds.Run;
import io.wordmill.crds.WordCountJobSpec;
import io.wordmill.operator.children.Installation;
import io.wordmill.operator.children.Work;
import io.wordmill.spec.Failure;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import io.wordmill.spec.SpecRules;
import io.wordmill.spec.Tokenizer;
import java.util.Optional;

/** Refuses a spec before any pod is spent on it. */
final class Admission {
  /** Linux starts no process with a variable past 128 KiB. */
  private static final int ASSIGNMENT_BYTES = 127 * 1024;

  private Admission() {}

  static Optional<Cause> refusal(Run run, WordCountJobSpec spec, Installation installation) {
    // The schema requires an input, so this is what stands in for a spec that could not be read.
    if (spec.input().paths().isEmpty()) {
      return Optional.of(
          new Cause(
              Reason.InvalidSpec.name(),
              "the operator cannot read this spec: check that the CRD is of the operator's release"));
    }
    if (spec.tokenizer().type() == Tokenizer.Type.Mapper && !installation.allowsMappers()) {
      return Optional.of(
          new Cause(
              "MapperNotAllowed",
              "the Mapper tokenizer runs your own code, which this installation has not turned on (WORDMILL_ALLOW_MAPPERS, or the chart's allowMappers)"));
    }
    try {
      Work work = Work.counting(run, spec);
      SpecRules.check(work.count());
      return work.assignment().getBytes(UTF_8).length <= ASSIGNMENT_BYTES
          ? Optional.empty()
          : Optional.of(
              new Cause(
                  Reason.LimitExceeded.name(),
                  "the paths and properties are past the limit of 127 KiB: use directories or globs, and hadoop.configMap"));
    } catch (JobException e) {
      Failure failure = Failure.of(e);
      return Optional.of(new Cause(failure.reason().name(), failure.message()));
    }
  }
}
