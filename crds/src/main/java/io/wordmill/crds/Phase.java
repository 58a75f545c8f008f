package io.wordmill.crds;

/** Where a run stands, in one word. */
public enum Phase {
  /** The operator has not seen the resource yet. */
  Pending,
  Planning,
  Mapping,
  Reducing,
  /** A queue such as Kueue holds the current stage's Job. */
  Queued,
  Suspended,
  /** Cleaning up, before deletion or a new run. */
  Stopping,
  Complete,
  Failed;

  public boolean isFinished() {
    return this == Complete || this == Failed;
  }
}
