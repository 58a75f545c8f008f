/** What a decision is made of: the next status, with its causes, and one action. */
@NullMarked
package io.wordmill.operator.decide.outcome;

import org.jspecify.annotations.NullMarked;
