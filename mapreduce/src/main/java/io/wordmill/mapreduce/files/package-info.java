/** Hadoop's local file system without its child processes, and file counters for each task. */
@NullMarked
package io.wordmill.mapreduce.files;

import org.jspecify.annotations.NullMarked;
