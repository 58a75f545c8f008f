/**
 * Three word counts as people write them for Hadoop. They know nothing of Wordmill: each runs with
 * {@code hadoop jar}, and its Mapper runs unchanged with {@code --tokenizer mapper}.
 */
@NullMarked
package io.wordmill.examples;

import org.jspecify.annotations.NullMarked;
