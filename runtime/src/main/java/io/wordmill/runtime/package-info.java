/**
 * Assembles a job for the command and for the worker: storage by the scheme of a path, and a reader
 * by format.
 */
@NullMarked
package io.wordmill.runtime;

import org.jspecify.annotations.NullMarked;
