/**
 * What Wordmill is measured against, each with the best query and settings found for it. Classes
 * with a main method run in the peer's process, on the peer's class path.
 */
@NullMarked
package io.wordmill.bench.peer;

import org.jspecify.annotations.NullMarked;
