/**
 * Runs one stage of a job in a pod. An earlier attempt may still be running on a lost node, so each
 * attempt is fenced on HDFS.
 */
@NullMarked
package io.wordmill.mapreduce.pod;

import org.jspecify.annotations.NullMarked;
