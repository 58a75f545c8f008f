/**
 * Runs two contenders in turn, as whole processes, and compares what they wrote. It knows nothing
 * of what they are.
 */
@NullMarked
package io.wordmill.bench.measure;

import org.jspecify.annotations.NullMarked;
