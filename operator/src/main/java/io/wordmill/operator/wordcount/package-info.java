/** Adapts the WordCountJob resource to the policies that all kinds share. */
@NullMarked
package io.wordmill.operator.wordcount;

import org.jspecify.annotations.NullMarked;
