/** Byte arithmetic and threads, which every other package uses. */
@NullMarked
package io.wordmill.engine.base;

import org.jspecify.annotations.NullMarked;
