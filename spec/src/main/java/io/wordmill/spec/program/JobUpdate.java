package io.wordmill.spec.program;

/**
 * A line from a relay to its driver.
 *
 * @param message why the job has ended, or a warning about one that runs. It may be empty.
 */
public record JobUpdate(String name, State state, String message) {
  /** The relay's first line, once it knows that the cluster would accept a job. */
  public static final String READY = "ready";

  /** In every state but RUNNING, no pod needs the work directory any more. */
  public enum State {
    RUNNING,
    SUCCEEDED,
    FAILED,
    DELETED
  }
}
