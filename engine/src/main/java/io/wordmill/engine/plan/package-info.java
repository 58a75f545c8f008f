/** Finds the input files, and packs and cuts them into splits of similar size. */
@NullMarked
package io.wordmill.engine.plan;

import org.jspecify.annotations.NullMarked;
