/** Steps that prepare the command for a quick start. Only the build scripts run them. */
@NullMarked
package io.wordmill.cli.build;

import org.jspecify.annotations.NullMarked;
