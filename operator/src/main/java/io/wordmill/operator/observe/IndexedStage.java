package io.wordmill.operator.observe;

import io.wordmill.crds.Phase;
import io.wordmill.spec.Stage;
import io.wordmill.spec.TaskReport;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One stage of a {@link Pipeline}.
 *
 * @param tasks its number of tasks, given the report that ended the first stage
 * @param endsWith tests for the report that ends it; null if it ends when every task has succeeded
 */
public record IndexedStage(
    Stage name,
    Phase phase,
    ToIntFunction<TaskReport> tasks,
    @Nullable Predicate<TaskReport> endsWith) {}
