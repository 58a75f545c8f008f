/**
 * What the cluster says about one resource, as plain values. Nothing here decides anything, or
 * fails on an object that someone else has made or changed.
 */
@NullMarked
package io.wordmill.operator.observe;

import org.jspecify.annotations.NullMarked;
