/** Runs a submitted job on this machine: its steps in order, in task JVMs, with retries. */
@NullMarked
package io.wordmill.mapreduce.schedule;

import org.jspecify.annotations.NullMarked;
