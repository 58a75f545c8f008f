/**
 * Hadoop's settings: where they come from, and which of them are honoured or refused because they
 * would change a result.
 */
@NullMarked
package io.wordmill.hadoop.config;

import org.jspecify.annotations.NullMarked;
