/** Turns the final merge into results: part files, one stream, or the top of the list. */
@NullMarked
package io.wordmill.engine.output;

import org.jspecify.annotations.NullMarked;
