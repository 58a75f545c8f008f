package io.wordmill.operator;

import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.EnumSet;
import java.util.List;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Liveness;
import org.eclipse.microprofile.health.Readiness;

/** A leader whose watches are dead would look idle for ever, so it fails both probes. */
@Singleton
final class Probes {
  @Produces
  @Singleton
  @Liveness
  HealthCheck live(Leadership leadership) {
    return () -> response(leadership, true);
  }

  /** A replica that stands by is ready, or no rolling update would ever stop the leader. */
  @Produces
  @Singleton
  @Readiness
  HealthCheck ready(Leadership leadership) {
    return () ->
        response(
            leadership,
            EnumSet.of(Leadership.Role.STANDING_BY, Leadership.Role.LEADING)
                .contains(leadership.role()));
  }

  private static HealthCheckResponse response(Leadership leadership, boolean roleIsFit) {
    List<String> dead = leadership.deadWatches();
    return HealthCheckResponse.named("watches")
        .withData("role", leadership.role().name())
        .withData("dead", String.join(",", dead))
        .status(roleIsFit && dead.isEmpty())
        .build();
  }
}
