/** Reads sorted words on all cores, as distinct words with their totals or as the top words. */
@NullMarked
package io.wordmill.engine.merge;

import org.jspecify.annotations.NullMarked;
