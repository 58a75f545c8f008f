/**
 * Merges sorted runs into one stream with each word once. Slices of the word order are merged on
 * separate threads, and their bytes are written in order.
 */
@NullMarked
package io.wordmill.engine.merge;

import org.jspecify.annotations.NullMarked;
