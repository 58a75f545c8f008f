/** What the build runs to fill the AOT caches. No job uses it. */
@NullMarked
package io.wordmill.runtime.training;

import org.jspecify.annotations.NullMarked;
