/**
 * Finds the words in text, and folds them: the tokenizers, lower-casing, stop words and n-grams.
 */
@NullMarked
package io.wordmill.engine.text;

import org.jspecify.annotations.NullMarked;
