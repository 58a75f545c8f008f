/** The hot path: one thread's words go into a hash table, which is emptied into sorted runs. */
@NullMarked
package io.wordmill.engine.count;

import org.jspecify.annotations.NullMarked;
