/**
 * Puts an engine together for the command and the workers. No class of Hadoop's is loaded until a
 * remote path or a user's Mapper needs it.
 */
@NullMarked
package io.wordmill.hadoop;

import org.jspecify.annotations.NullMarked;
