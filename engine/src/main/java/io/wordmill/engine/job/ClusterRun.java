package io.wordmill.engine.job;

import io.wordmill.engine.commit.Committer;
import io.wordmill.engine.commit.OutputDirectory;
import io.wordmill.engine.plan.PlanFile;
import io.wordmill.engine.spill.Spill;
import io.wordmill.spec.Output;
import java.io.IOException;

/** One run on a cluster as a task sees it, and the names of the files that its tasks share. */
record ClusterRun(
    Engine engine, Steps steps, String name, OutputDirectory output, Committer committer) {
  static final String PLAN = "plan";

  static ClusterRun of(Engine engine, String name) throws IOException {
    OutputDirectory output = new OutputDirectory(engine.storage(), engine.spec().get(Output.PATH));
    return new ClusterRun(
        engine,
        new Steps(engine),
        name,
        output,
        Committer.forTasks(engine.storage(), output, name));
  }

  static String spillName(int split) {
    return "spill-" + split;
  }

  /** The second and last spill of a split whose first was damaged. */
  static String remadeSpillName(int split) {
    return spillName(split) + "-remade";
  }

  static String reportName(int partition) {
    return Committer.REDUCED + "/" + partition;
  }

  PlanFile readPlan() throws IOException {
    return new PlanFile(engine.storage(), committer.resolve(PLAN));
  }

  Spill readSpill(String spillName) throws IOException {
    return new Spill(engine.storage(), committer.resolve(spillName), spillName);
  }
}
