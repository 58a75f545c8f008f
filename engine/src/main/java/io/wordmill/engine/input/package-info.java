/**
 * Turns ranges of stored files into chunks of valid UTF-8 that hold only whole words or lines,
 * whatever the compression, the encoding and the places where the files were cut.
 */
@NullMarked
package io.wordmill.engine.input;

import org.jspecify.annotations.NullMarked;
