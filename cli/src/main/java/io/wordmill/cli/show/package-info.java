/** Reads a finished output back: as one sorted list, as its top words, or as a web page. */
@NullMarked
package io.wordmill.cli.show;

import org.jspecify.annotations.NullMarked;
