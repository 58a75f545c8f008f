/** Policies that begin a run and take it through its stages. */
@NullMarked
package io.wordmill.operator.decide.stages;

import org.jspecify.annotations.NullMarked;
