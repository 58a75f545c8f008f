/**
 * The inputs: real text from Debian's packages, and text from seeded generators. Each is made once
 * and kept in a cache.
 */
@NullMarked
package io.wordmill.bench.corpus;

import org.jspecify.annotations.NullMarked;
