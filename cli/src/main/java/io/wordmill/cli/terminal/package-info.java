/** What people see: progress, summaries and charts, with users' text made harmless. */
@NullMarked
package io.wordmill.cli.terminal;

import org.jspecify.annotations.NullMarked;
