/**
 * Segments: words with their counts, sorted by partition and bytes, in memory or on scratch disk.
 * Full shards, spills, the top words and the list of input files are all kept in this one form.
 */
@NullMarked
package io.wordmill.engine.sort;

import org.jspecify.annotations.NullMarked;
