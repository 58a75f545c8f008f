package io.wordmill.spec;

import org.jspecify.annotations.Nullable;

/**
 * A failure with a known cause. The message is shown to users as it is, so it names the cause and
 * the remedy, and never holds corpus text or a secret.
 */
public final class JobException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Reason reason;

  public JobException(Reason reason, String message) {
    this(reason, message, null);
  }

  public JobException(Reason reason, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.reason = reason;
  }

  public Reason reason() {
    return reason;
  }
}
