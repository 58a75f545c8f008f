/**
 * Runs a user's own Mapper class as a source of words, with the splits, context and isolation that
 * it has on Hadoop.
 */
@NullMarked
package io.wordmill.hadoop.mapper;

import org.jspecify.annotations.NullMarked;
