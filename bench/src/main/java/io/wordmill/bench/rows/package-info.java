/**
 * The table of benchmarks: for each row its input, its two contenders and its targets. A row sets
 * nothing up until it is played.
 */
@NullMarked
package io.wordmill.bench.rows;

import org.jspecify.annotations.NullMarked;
