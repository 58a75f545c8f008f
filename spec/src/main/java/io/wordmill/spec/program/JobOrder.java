package io.wordmill.spec.program;

import org.jspecify.annotations.Nullable;

/**
 * A line from a driver to its relay.
 *
 * @param request the job to create under this name, or null to delete that job
 */
public record JobOrder(String name, @Nullable JobRequest request) {}
