/**
 * The driver's side of {@code --cluster}: stages each job on HDFS, and follows it as a
 * MapReduceJob.
 */
@NullMarked
package io.wordmill.mapreduce.cluster;

import org.jspecify.annotations.NullMarked;
