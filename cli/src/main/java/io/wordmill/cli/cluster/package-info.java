/** The command as a client of Kubernetes: submits a WordCountJob, and shows how its run goes. */
@NullMarked
package io.wordmill.cli.cluster;

import org.jspecify.annotations.NullMarked;
