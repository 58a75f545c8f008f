/**
 * What a scheduler and a task share: the job's directory, the steps of a job, and their reports.
 */
@NullMarked
package io.wordmill.mapreduce.job;

import org.jspecify.annotations.NullMarked;
