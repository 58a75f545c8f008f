/**
 * The Jobs and pods of a run: their names, their labels and what they may do. Pure functions from a
 * resource to Kubernetes objects.
 */
@NullMarked
package io.wordmill.operator.children;

import org.jspecify.annotations.NullMarked;
