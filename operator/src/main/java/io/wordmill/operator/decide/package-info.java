/**
 * The pure function from an observation to the next status and action. Its policies are in the
 * packages below, one to a file. Nothing in them reads a clock or calls the cluster.
 */
@NullMarked
package io.wordmill.operator.decide;

import org.jspecify.annotations.NullMarked;
