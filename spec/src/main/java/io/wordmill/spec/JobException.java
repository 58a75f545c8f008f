package io.wordmill.spec;

import org.jspecify.annotations.Nullable;

/**
 * A failure with a known cause. The message is shown to users as it is, so it names the cause and
 * the remedy, and never holds corpus text or a secret.
 */
public final class JobException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final Reason reason;
  private String quotation = "";

  public JobException(Reason reason, String message) {
    this(reason, message, null);
  }

  public JobException(Reason reason, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.reason = reason;
  }

  /** Adds a sentence that may quote the input, and so is only for the command's own user. */
  public JobException quoting(String sentence) {
    quotation = sentence;
    return this;
  }

  /** Never put this in a status, an event or a log. It may be empty. */
  public String quotation() {
    return quotation;
  }

  public Reason reason() {
    return reason;
  }
}
