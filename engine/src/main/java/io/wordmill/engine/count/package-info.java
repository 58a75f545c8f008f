/** Counts words in a hash table for each thread, and sorts each full table into a segment. */
@NullMarked
package io.wordmill.engine.count;

import org.jspecify.annotations.NullMarked;
