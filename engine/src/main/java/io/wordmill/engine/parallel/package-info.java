/** Runs work on several threads, and brings back the first failure. */
@NullMarked
package io.wordmill.engine.parallel;

import org.jspecify.annotations.NullMarked;
