/** Policies for pods that do not start, that fail, or that do not end. */
@NullMarked
package io.wordmill.operator.decide.pods;

import org.jspecify.annotations.NullMarked;
