/**
 * {@code wordmill wordcount}: the arguments, log lines and exit codes of Hadoop's own WordCount,
 * for scripts that were written around it.
 */
@NullMarked
package io.wordmill.cli.wordcount;

import org.jspecify.annotations.NullMarked;
