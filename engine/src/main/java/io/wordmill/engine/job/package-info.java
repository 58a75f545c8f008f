/** The steps of a job: plan, map and reduce. The command and the pods run the same ones. */
@NullMarked
package io.wordmill.engine.job;

import org.jspecify.annotations.NullMarked;
