package io.wordmill.operator.decide;

import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.wordmill.operator.observe.Attempt;
import io.wordmill.operator.observe.StageJob;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The one thing to do in the cluster next. Each is harmless if it is repeated. */
public sealed interface Action {
  /** Nothing, until something changes. */
  record Wait() implements Action {}

  /** Starts a stage. */
  record Create(Job job) implements Action {}

  /** Removes Jobs and their pods. */
  record Delete(List<StageJob> jobs) implements Action {}

  /** Changes how many pods a stage runs at once. */
  record Resize(StageJob job, int parallelism) implements Action {}

  /** Marks pods as failed that their node no longer answers for. */
  record Abandon(List<Attempt> attempts) implements Action {}

  /** Gives pods the final phase that their worker's exit code calls for. */
  record Settle(List<Attempt> attempts) implements Action {}

  static Action none() {
    return new Wait();
  }

  static Action deleting(Stream<StageJob> jobs) {
    List<StageJob> present = jobs.filter(job -> !job.deleted()).toList();
    return present.isEmpty() ? none() : new Delete(present);
  }

  default Action orElse(Supplier<Action> other) {
    return this instanceof Wait ? other.get() : this;
  }
}
