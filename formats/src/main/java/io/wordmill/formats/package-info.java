/** Readers of the file formats that the engine does not know, and what they share. */
@NullMarked
package io.wordmill.formats;

import org.jspecify.annotations.NullMarked;
