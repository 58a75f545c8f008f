/**
 * The operator's process: its settings, watches, leader election and probes, and the reconciler
 * that observes, decides and applies. It never touches HDFS or a user's secrets.
 */
@NullMarked
package io.wordmill.operator;

import org.jspecify.annotations.NullMarked;
