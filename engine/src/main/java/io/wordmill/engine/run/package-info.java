/**
 * Sorted runs: distinct words with their counts, ordered by partition and then by bytes, in
 * prefix-compressed blocks that are held in memory or in a scratch file.
 */
@NullMarked
package io.wordmill.engine.run;

import org.jspecify.annotations.NullMarked;
