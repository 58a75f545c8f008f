/**
 * Times work on Kubernetes: a WordCountJob, and the empty pods that are its floor. The API records
 * whole seconds, so events are timed as they arrive at a watch.
 */
@NullMarked
package io.wordmill.bench.cluster;

import org.jspecify.annotations.NullMarked;
