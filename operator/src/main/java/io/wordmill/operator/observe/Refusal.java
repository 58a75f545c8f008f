package io.wordmill.operator.observe;

/**
 * The API server's answer to a Job that it did not create.
 *
 * @param mayPass the cause is one that often mends itself, as a quota or a webhook that is down
 */
public record Refusal(String message, boolean mayPass) {}
