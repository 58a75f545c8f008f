/**
 * Typed flags on picocli's programmatic model. Its annotations are not used, since reading them
 * takes longer than counting a small file.
 */
@NullMarked
package io.wordmill.cli.flags;

import org.jspecify.annotations.NullMarked;
