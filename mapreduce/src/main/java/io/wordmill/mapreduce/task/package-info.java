/** The task JVM. It runs any step from the job's directory alone, on Hadoop's own task classes. */
@NullMarked
package io.wordmill.mapreduce.task;

import org.jspecify.annotations.NullMarked;
