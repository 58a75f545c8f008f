/** The {@code wordmill} command: its entry point and the subcommands that work on files. */
@NullMarked
package io.wordmill.cli;

import org.jspecify.annotations.NullMarked;
