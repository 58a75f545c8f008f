/**
 * Tells people what changed between two statuses: as Kubernetes events, and as Prometheus metrics.
 * The status is the record, and both of these are copies.
 */
@NullMarked
package io.wordmill.operator.report;

import org.jspecify.annotations.NullMarked;
