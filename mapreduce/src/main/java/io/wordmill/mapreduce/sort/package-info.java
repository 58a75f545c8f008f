/** The map side of the shuffle: groups a Mapper's records by key, then sorts and combines them. */
@NullMarked
package io.wordmill.mapreduce.sort;

import org.jspecify.annotations.NullMarked;
