/**
 * The checksummed files in which the tasks of a cluster pass segments and the plan to each other.
 */
@NullMarked
package io.wordmill.engine.spill;

import org.jspecify.annotations.NullMarked;
