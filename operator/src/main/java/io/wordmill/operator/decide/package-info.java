/**
 * The pure function from an observation to the next status and action, one policy to a file.
 * Nothing here reads a clock or calls the cluster.
 */
@NullMarked
package io.wordmill.operator.decide;

import org.jspecify.annotations.NullMarked;
