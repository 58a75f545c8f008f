/** Finds the input files, and cuts or packs them into splits. */
@NullMarked
package io.wordmill.engine.plan;

import org.jspecify.annotations.NullMarked;
