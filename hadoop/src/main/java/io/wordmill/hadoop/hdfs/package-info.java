/**
 * Storage on Hadoop's client: who logs in, how long a fault is waited out, and what each failure is
 * called.
 */
@NullMarked
package io.wordmill.hadoop.hdfs;

import org.jspecify.annotations.NullMarked;
