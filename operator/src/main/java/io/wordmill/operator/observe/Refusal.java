package io.wordmill.operator.observe;

/**
 * The API server's answer to a Job that it did not create.
 *
 * @param isTransient the cause often goes away by itself, such as a quota or a webhook that is down
 */
public record Refusal(String message, boolean isTransient) {}
