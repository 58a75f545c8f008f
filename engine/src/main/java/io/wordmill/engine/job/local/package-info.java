/** Runs all steps of a job in one process. */
@NullMarked
package io.wordmill.engine.job.local;

import org.jspecify.annotations.NullMarked;
