/**
 * The WordCountJob resource: its spec, its status and the labels on its children. The CRD and the
 * field reference are generated from these types.
 */
@NullMarked
package io.wordmill.crds;

import org.jspecify.annotations.NullMarked;
