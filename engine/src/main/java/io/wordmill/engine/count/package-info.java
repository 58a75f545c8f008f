/**
 * Counts words in shards that all threads share, and sorts them: into a segment if a shard is full,
 * or else in place.
 */
@NullMarked
package io.wordmill.engine.count;

import org.jspecify.annotations.NullMarked;
