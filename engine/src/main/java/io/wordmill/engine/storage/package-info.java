/**
 * The few file operations that a job needs, and their implementation on local disk. Everything that
 * exactly-once rests on is in the contract of {@link io.wordmill.engine.storage.Storage}.
 */
@NullMarked
package io.wordmill.engine.storage;

import org.jspecify.annotations.NullMarked;
