package io.wordmill.hadoop.mapper;

import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleSupplier;
import org.apache.hadoop.mapreduce.Counter;
import org.apache.hadoop.mapreduce.StatusReporter;
import org.apache.hadoop.mapreduce.counters.GenericCounter;

/** The counters of one Mapper instance. */
final class SplitCounters extends StatusReporter {
  /** Hadoop's default is 120. They are kept in memory, in every spill and in the summary. */
  static final int LIMIT = 1_000;

  private record Name(String group, String counter) {}

  private final Map<Name, Counter> counters = new ConcurrentHashMap<>();
  private final DoubleSupplier progress;
  private final Runnable heartbeat;
  private final OwnFailure failure;

  SplitCounters(DoubleSupplier progress, Runnable heartbeat, OwnFailure failure) {
    this.progress = progress;
    this.heartbeat = heartbeat;
    this.failure = failure;
  }

  /** Adds each counter to its total, under {@code group/name}. */
  void addTo(Map<String, Long> totals) {
    counters.forEach(
        (name, counter) ->
            totals.merge(name.group + "/" + name.counter, counter.getValue(), Long::sum));
    if (totals.size() > LIMIT) {
      throw tooMany();
    }
  }

  @Override
  public Counter getCounter(Enum<?> name) {
    return getCounter(name.getDeclaringClass().getName(), name.name());
  }

  @Override
  public Counter getCounter(String group, String name) {
    Counter counter =
        counters.computeIfAbsent(new Name(group, name), _ -> new GenericCounter(name, name));
    if (counters.size() > LIMIT) {
      JobException refusal = tooMany();
      failure.record(refusal);
      throw refusal;
    }
    return counter;
  }

  @Override
  public void progress() {
    heartbeat.run();
  }

  @Override
  public float getProgress() {
    return (float) progress.getAsDouble();
  }

  @Override
  public void setStatus(String status) {
    heartbeat.run();
  }

  private static JobException tooMany() {
    return new JobException(
        Reason.LimitExceeded,
        "the Mapper has more counters than the limit of " + LIMIT + ": emit them as words");
  }
}
