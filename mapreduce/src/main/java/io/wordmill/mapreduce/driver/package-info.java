/** What {@code hadoop jar} does: loads a program from its jar, and calls its main method. */
@NullMarked
package io.wordmill.mapreduce.driver;

import org.jspecify.annotations.NullMarked;
