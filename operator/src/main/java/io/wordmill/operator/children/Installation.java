package io.wordmill.operator.children;

/**
 * What the installation decides, and no spec can.
 *
 * @param allowsMappers whether workers may run users' own code
 */
public record Installation(String workerImage, boolean allowsMappers) {}
