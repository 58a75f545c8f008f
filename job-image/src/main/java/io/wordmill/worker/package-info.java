/** The main class of a worker pod: runs one task of a WordCountJob and reports how it went. */
@NullMarked
package io.wordmill.worker;

import org.jspecify.annotations.NullMarked;
