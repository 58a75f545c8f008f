package io.wordmill.engine.job;

import static java.util.Objects.requireNonNull;

import io.wordmill.engine.commit.OutputDirectory;
import io.wordmill.engine.commit.WorkDirectory;
import io.wordmill.engine.plan.PlanFile;
import io.wordmill.engine.spill.Spill;
import io.wordmill.spec.WorkDirectories;
import java.io.IOException;

/** One run on a cluster as a task sees it, and the names of the files that its tasks share. */
record ClusterRun(
    Engine engine, Steps steps, String name, OutputDirectory output, WorkDirectory work) {
  static final String PLAN = "plan";

  static ClusterRun of(Engine engine, String name) throws IOException {
    OutputDirectory output =
        new OutputDirectory(engine.storage(), requireNonNull(engine.spec().output().path()));
    return new ClusterRun(
        engine,
        new Steps(engine),
        name,
        output,
        WorkDirectory.shared(engine.storage(), WorkDirectories.of(output.path(), name)));
  }

  static String spillName(int split) {
    return "spill-" + split;
  }

  /** The second and last spill of a split whose first was damaged. */
  static String remadeSpillName(int split) {
    return spillName(split) + "-remade";
  }

  static String reportName(int partition) {
    return WorkDirectory.REDUCED + "/" + partition;
  }

  PlanFile readPlan() throws IOException {
    return new PlanFile(engine.storage(), work.resolve(PLAN));
  }

  Spill readSpill(String spillName) throws IOException {
    return new Spill(engine.storage(), work.resolve(spillName), spillName);
  }
}
