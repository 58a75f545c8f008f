/** Reads and writes the compression formats through libraries, each loaded only when it is used. */
@NullMarked
package io.wordmill.engine.codec;

import org.jspecify.annotations.NullMarked;
