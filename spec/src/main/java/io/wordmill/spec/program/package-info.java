/**
 * What the driver of a user's program, its relay to Kubernetes, the operator and the pods tell each
 * other.
 */
@NullMarked
package io.wordmill.spec.program;

import org.jspecify.annotations.NullMarked;
