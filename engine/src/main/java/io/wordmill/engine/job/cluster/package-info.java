/** Runs each step as tasks that share only a work directory. */
@NullMarked
package io.wordmill.engine.job.cluster;

import org.jspecify.annotations.NullMarked;
