/**
 * The few file operations that a job needs, and their implementation on local disk. Everything that
 * exactly-once rests on is in the contracts of {@link io.wordmill.engine.storage.Storage} and
 * {@link io.wordmill.engine.storage.DirectoryTree}.
 */
@NullMarked
package io.wordmill.engine.storage;

import org.jspecify.annotations.NullMarked;
