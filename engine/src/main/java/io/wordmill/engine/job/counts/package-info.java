/** Earlier outputs as a job's input: checks that they can be added, and reads their counts. */
@NullMarked
package io.wordmill.engine.job.counts;

import org.jspecify.annotations.NullMarked;
