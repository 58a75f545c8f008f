/**
 * The one format of the files in a work directory: numbered sections of checksummed frames, and a
 * footer that says where each section is.
 */
@NullMarked
package io.wordmill.engine.section;

import org.jspecify.annotations.NullMarked;
