/**
 * Turns ranges of files into chunks of valid UTF-8: decompresses, decodes, and cuts between words
 * or lines.
 */
@NullMarked
package io.wordmill.engine.read;

import org.jspecify.annotations.NullMarked;
