/** Policies for a run that is stopped or has finished. */
@NullMarked
package io.wordmill.operator.decide.ending;

import org.jspecify.annotations.NullMarked;
