/** Formats and compresses merged words as part files. */
@NullMarked
package io.wordmill.engine.output;

import org.jspecify.annotations.NullMarked;
