/**
 * Where Hadoop's job client would reach a cluster: receives each job, and answers questions about
 * it.
 */
@NullMarked
package io.wordmill.mapreduce.submit;

import org.jspecify.annotations.NullMarked;
