/**
 * Keeps results in a file, so that rows can be run apart. The tables and the chart of
 * docs/performance.md are drawn from that file.
 */
@NullMarked
package io.wordmill.bench.report;

import org.jspecify.annotations.NullMarked;
