/** How a word and its count are written as a line of output, and read back. */
@NullMarked
package io.wordmill.engine.format;

import org.jspecify.annotations.NullMarked;
