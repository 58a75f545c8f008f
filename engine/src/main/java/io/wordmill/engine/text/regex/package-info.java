/** Finds the matches of a pattern in linear time, on the program that RE2/J compiles from it. */
@NullMarked
package io.wordmill.engine.text.regex;

import org.jspecify.annotations.NullMarked;
