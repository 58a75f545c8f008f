package io.wordmill.crds;

/** A run's state, in one word. */
public enum Phase {
  /** The operator has not seen the resource yet. */
  Pending,
  Planning,
  Mapping,
  Reducing,
  /** Only a MapReduceJob has this phase. */
  Committing,
  /** A queue such as Kueue holds the current stage's Job. */
  Queued,
  Suspended,
  /** Cleaning up, before deletion or a new run. */
  Stopping,
  Complete,
  Failed;

  /** Whether time in this phase counts towards {@code activeDeadlineSeconds}. */
  public boolean isActive() {
    return this == Planning || this == Mapping || this == Reducing || this == Committing;
  }

  public boolean isFinished() {
    return this == Complete || this == Failed;
  }
}
