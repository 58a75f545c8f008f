/** Turns flags and a WordCountJob file into the job that they describe. */
@NullMarked
package io.wordmill.cli.job;

import org.jspecify.annotations.NullMarked;
