/**
 * What one task leaves for the next stage: a sorted run with a section per partition, and counters.
 */
@NullMarked
package io.wordmill.engine.spill;

import org.jspecify.annotations.NullMarked;
