/**
 * Hadoop's own NameNode and DataNodes in one process. They serve the development HDFS, the training
 * of the worker's AOT cache and the end-to-end tests.
 */
@NullMarked
package io.wordmill.devhdfs;

import org.jspecify.annotations.NullMarked;
