/** Turns ranges of files into words: decompression, decoding, records and tokenizers. */
@NullMarked
package io.wordmill.engine.text;

import org.jspecify.annotations.NullMarked;
