/** Input formats: which part of each record is the text to count. */
@NullMarked
package io.wordmill.engine.records;

import org.jspecify.annotations.NullMarked;
