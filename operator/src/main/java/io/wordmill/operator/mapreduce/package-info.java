/** All that is particular to a MapReduceJob: its stages, and its tie to a driver. */
@NullMarked
package io.wordmill.operator.mapreduce;

import org.jspecify.annotations.NullMarked;
