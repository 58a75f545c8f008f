package io.wordmill.operator;

import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Predicate;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Liveness;
import org.eclipse.microprofile.health.Readiness;
import org.eclipse.microprofile.health.Startup;

/** A leader with a dead watch would look idle for ever, so its probes fail. */
@Singleton
final class Probes {
  @Produces
  @Singleton
  @Startup
  HealthCheck started(Leadership leadership) {
    return () -> response(leadership, hasStarted(leadership), _ -> false);
  }

  @Produces
  @Singleton
  @Liveness
  HealthCheck live(Leadership leadership) {
    return () -> response(leadership, true, DeadWatch::restartMayHelp);
  }

  @Produces
  @Singleton
  @Readiness
  HealthCheck ready(Leadership leadership) {
    return () -> response(leadership, hasStarted(leadership), _ -> true);
  }

  /** A replica that stands by is ready, or no rolling update would ever stop the leader. */
  private static boolean hasStarted(Leadership leadership) {
    return EnumSet.of(Leadership.Role.STANDING_BY, Leadership.Role.LEADING)
        .contains(leadership.role());
  }

  private static HealthCheckResponse response(
      Leadership leadership, boolean roleIsFit, Predicate<DeadWatch> fails) {
    List<DeadWatch> dead = leadership.deadWatches();
    return HealthCheckResponse.named("watches")
        .withData("role", leadership.role().name())
        .withData("dead", String.join(",", dead.stream().map(DeadWatch::name).toList()))
        .status(roleIsFit && dead.stream().noneMatch(fails))
        .build();
  }
}
