/**
 * What to count, with its defaults, limits and rules, and what a worker reports back. The command,
 * the operator and the workers all speak in these types.
 */
@NullMarked
package io.wordmill.spec;

import org.jspecify.annotations.NullMarked;
