/**
 * Exactly once: attempts write under their own names in a work directory, the first to publish
 * wins, and one rename makes the whole output appear.
 */
@NullMarked
package io.wordmill.engine.commit;

import org.jspecify.annotations.NullMarked;
