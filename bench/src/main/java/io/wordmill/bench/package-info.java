/**
 * The benchmark's command: it plays the chosen rows, judges them and records them.
 * docs/performance.md describes the method.
 */
@NullMarked
package io.wordmill.bench;

import org.jspecify.annotations.NullMarked;
