/** The commands for users' whole Hadoop programs, which the {@code mapreduce} module runs. */
@NullMarked
package io.wordmill.cli.jar;

import org.jspecify.annotations.NullMarked;
