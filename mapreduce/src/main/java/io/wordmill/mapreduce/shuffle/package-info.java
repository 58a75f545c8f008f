/** The files of sorted map output, and the merge that feeds them to a Reducer. */
@NullMarked
package io.wordmill.mapreduce.shuffle;

import org.jspecify.annotations.NullMarked;
