/**
 * Exactly once: attempts write under their own names in a work directory, the first to publish
 * wins, and a {@link io.wordmill.engine.commit.Committer} makes the whole output appear at once.
 */
@NullMarked
package io.wordmill.engine.commit;

import org.jspecify.annotations.NullMarked;
