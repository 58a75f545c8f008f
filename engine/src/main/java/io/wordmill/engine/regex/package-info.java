/**
 * Finds all matches of an RE2 pattern in time linear in the text. RE2/J parses and compiles; its
 * matcher is not used, as it has no DFA and takes quadratic time over the matches of a long line.
 */
@NullMarked
package io.wordmill.engine.regex;

import org.jspecify.annotations.NullMarked;
