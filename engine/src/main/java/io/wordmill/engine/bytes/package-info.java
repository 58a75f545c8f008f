/** Byte arrays read and written eight bytes at a time, which all of the hot path shares. */
@NullMarked
package io.wordmill.engine.bytes;

import org.jspecify.annotations.NullMarked;
