package io.wordmill.mapreduce.cluster;

import io.wordmill.spec.program.JobRequest;
import io.wordmill.spec.program.JobUpdate;
import java.io.IOException;
import java.util.function.Consumer;

/** A driver's way to Kubernetes. */
public interface Relay {
  /** Creates the MapReduceJob. Every change is passed on, up to its end. */
  void start(JobRequest request, Consumer<JobUpdate> onUpdate) throws IOException;

  void delete(String name);
}
