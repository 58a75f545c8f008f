/** What people see: progress, summaries and charts, with users' text sanitized. */
@NullMarked
package io.wordmill.cli.terminal;

import org.jspecify.annotations.NullMarked;
