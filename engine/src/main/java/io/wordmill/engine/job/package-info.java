/**
 * Puts the stages together: as one process ({@link io.wordmill.engine.job.LocalJob}), or as the
 * repeatable tasks of a cluster ({@link io.wordmill.engine.job.Tasks}).
 */
@NullMarked
package io.wordmill.engine.job;

import org.jspecify.annotations.NullMarked;
