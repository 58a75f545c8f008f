/** Merges segments on all cores into distinct words with their totals, or into the top words. */
@NullMarked
package io.wordmill.engine.merge;

import org.jspecify.annotations.NullMarked;
