package io.wordmill.worker;

import io.wordmill.engine.job.JobContext;
import io.wordmill.engine.job.Progress;
import io.wordmill.engine.job.Resources;
import io.wordmill.engine.job.cluster.ClusterTasks;
import io.wordmill.engine.storage.Storage;
import io.wordmill.hadoop.HadoopAccess;
import io.wordmill.runtime.JobContexts;
import io.wordmill.runtime.RoutingStorage;
import io.wordmill.spec.Assignment;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Output;
import io.wordmill.spec.Reason;
import io.wordmill.spec.Stage;
import io.wordmill.spec.TaskReport;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;

/** Sets the engine up from an assignment and what is mounted in the pod, and runs one task. */
final class Assignments {
  private Assignments() {}

  static TaskReport run(Assignment assignment, Stage stage, int index, Progress progress)
      throws IOException {
    CountSpec spec = assignment.spec();
    return switch (stage) {
      case PLAN -> tasks(assignment, progress).plan();
      case MAP -> tasks(assignment, progress).map(index);
      case REDUCE -> tasks(assignment, progress).reduce(index);
      case COMMIT -> throw new JobException(Reason.InvalidSpec, "a count has no commit stage");
      case FENCE ->
          ClusterTasks.fence(
              storage(assignment), spec.get(Output.PATH), assignment.run(), assignment.retry());
      case CLEAN ->
          ClusterTasks.clean(
              storage(assignment), spec.get(Output.PATH), assignment.run(), progress);
    };
  }

  private static ClusterTasks tasks(Assignment assignment, Progress progress) throws IOException {
    if (assignment.kerberosPrincipal() != null) {
      Keytabs.require(Path.of(Assignment.KEYTAB));
    }
    SharedPaths.check(assignment.spec(), assignment.volumeMount());
    JobContext context =
        JobContexts.create(
            assignment.spec(), access(assignment), Resources.fit(null, null), progress);
    ClusterTasks tasks = new ClusterTasks(context, assignment.run(), assignment.retry());
    // The benchmarks read this line, to tell start-up from work.
    long uptime = ManagementFactory.getRuntimeMXBean().getUptime();
    System.out.println("storage is ready, " + uptime + " ms after the JVM started");
    return tasks;
  }

  private static Storage storage(Assignment assignment) {
    return RoutingStorage.of(assignment.spec().hadoopProperties(), access(assignment));
  }

  private static HadoopAccess access(Assignment assignment) {
    return HadoopAccess.ofPod(assignment.hadoopUser(), assignment.kerberosPrincipal());
  }
}
