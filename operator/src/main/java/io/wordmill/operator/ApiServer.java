package io.wordmill.operator;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_CONFLICT;
import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;

import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.EventBuilder;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Status;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.api.model.batch.v1.JobBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.wordmill.crds.WordCountJob;
import io.wordmill.crds.WordCountJobStatus;
import io.wordmill.operator.decide.Action;
import io.wordmill.operator.observe.Attempt;
import io.wordmill.operator.observe.Refusal;
import io.wordmill.operator.observe.StageJob;
import io.wordmill.operator.observe.Warning;
import io.wordmill.operator.report.Notice;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/**
 * Every call that the reconciler makes. WordCountJobs are only ever patched, in their status and
 * their finalizers, so the spec stays exactly as its author wrote it.
 */
final class ApiServer {
  private static final Logger LOG = Logger.getLogger(ApiServer.class);
  private static final String FINALIZER = "wordmill.io/clean-up";
  private static final int HTTP_TOO_MANY_REQUESTS = 429;

  private final KubernetesClient client;
  private final PodEnds podEnds;

  ApiServer(KubernetesClient client) {
    this.client = client;
    this.podEnds = new PodEnds(client);
  }

  /** Whether a write failed since the cache is behind. The event that updates it is on its way. */
  static boolean isStale(KubernetesClientException e) {
    return e.getCode() == HTTP_CONFLICT || e.getCode() == HTTP_NOT_FOUND;
  }

  WordCountJob setFinalizer(WordCountJob job, boolean wanted) {
    if (job.hasFinalizer(FINALIZER) == wanted || (wanted && job.isMarkedForDeletion())) {
      return job;
    }
    Stream<String> others = job.getFinalizers().stream().filter(name -> !name.equals(FINALIZER));
    List<String> finalizers =
        Stream.concat(others, wanted ? Stream.of(FINALIZER) : Stream.empty()).toList();
    return client
        .resource(job)
        .patch(PatchContext.of(PatchType.JSON), replacing(job, "/metadata/finalizers", finalizers));
  }

  WordCountJob setStatus(WordCountJob job, WordCountJobStatus status) {
    return client
        .resource(job)
        .subresource("status")
        .patch(PatchContext.of(PatchType.JSON), replacing(job, "/status", status));
  }

  /** Returns the API server's words if it refuses to create a Job. */
  Optional<Refusal> apply(Action action, String namespace) {
    try {
      switch (action) {
        case Action.Wait _ -> {}
        case Action.Create(Job job) -> client.resource(job).create();
        case Action.Delete(List<StageJob> jobs) -> jobs.forEach(job -> delete(namespace, job));
        case Action.Resize(StageJob job, int parallelism) -> resize(namespace, job, parallelism);
        case Action.Abandon(List<Attempt> attempts) ->
            attempts.forEach(attempt -> podEnds.abandon(namespace, attempt));
        case Action.Settle(List<Attempt> attempts) ->
            attempts.forEach(attempt -> podEnds.settle(namespace, attempt));
      }
    } catch (KubernetesClientException e) {
      if (action instanceof Action.Create
          && e.getCode() >= HTTP_BAD_REQUEST
          && e.getCode() != HTTP_CONFLICT) {
        boolean mayPass = e.getCode() >= HTTP_TOO_MANY_REQUESTS || messageOf(e).contains("quota");
        return Optional.of(new Refusal(messageOf(e), mayPass));
      }
      // A namespace that is being deleted takes our rights in it away, but also removes its Jobs.
      if (action instanceof Action.Delete && e.getCode() == HTTP_FORBIDDEN) {
        LOG.warnf("could not delete a Job: %s", messageOf(e));
      } else if (!isStale(e)) {
        throw e;
      }
    }
    return Optional.empty();
  }

  Optional<Warning> latestWarning(String namespace, String uid) {
    try {
      return client
          .v1()
          .events()
          .inNamespace(namespace)
          .withField("involvedObject.uid", uid)
          .withField("type", "Warning")
          .list()
          .getItems()
          .stream()
          .map(Warning::read)
          .max(Comparator.comparing(Warning::time));
    } catch (KubernetesClientException e) {
      LOG.warnf("could not list events: %s", messageOf(e));
      return Optional.empty();
    }
  }

  boolean isEnding(String namespace) {
    try {
      Namespace found = client.namespaces().withName(namespace).get();
      return found != null && found.isMarkedForDeletion();
    } catch (KubernetesClientException e) {
      LOG.warnf("could not read the namespace: %s", messageOf(e));
      return false;
    }
  }

  /** Also logs it: a namespace that is being deleted takes no events. */
  void announce(WordCountJob job, Notice notice, Instant now) {
    LOG.logf(
        notice.warning() ? Logger.Level.WARN : Logger.Level.INFO,
        "%s/%s %s: %s",
        job.getMetadata().getNamespace(),
        job.getMetadata().getName(),
        notice.reason(),
        notice.message());
    try {
      client.resource(event(job, notice, now)).create();
    } catch (KubernetesClientException e) {
      LOG.debugf("could not record the event: %s", messageOf(e));
    }
  }

  static Event event(WordCountJob job, Notice notice, Instant now) {
    ObjectMeta metadata = job.getMetadata();
    return new EventBuilder()
        .withNewMetadata()
        .withNamespace(metadata.getNamespace())
        .withName("wordmill." + UUID.randomUUID())
        .endMetadata()
        .withNewInvolvedObject()
        .withApiVersion(job.getApiVersion())
        .withKind(job.getKind())
        .withNamespace(metadata.getNamespace())
        .withName(metadata.getName())
        .withUid(metadata.getUid())
        .endInvolvedObject()
        .withType(notice.warning() ? "Warning" : "Normal")
        .withReason(notice.reason())
        .withMessage(notice.message())
        .withNewSource()
        .withComponent("wordmill-operator")
        .endSource()
        .withCount(1)
        .withFirstTimestamp(now.toString())
        .withLastTimestamp(now.toString())
        .build();
  }

  /**
   * By UID, so that a cache that is behind cannot have us delete the Job that replaced this one.
   */
  private void delete(String namespace, StageJob job) {
    client.raw(
        "/apis/batch/v1/namespaces/%s/jobs/%s".formatted(namespace, job.name()),
        "DELETE",
        json(Map.of("propagationPolicy", "Background", "preconditions", Map.of("uid", job.uid()))));
  }

  private void resize(String namespace, StageJob job, int parallelism) {
    Job target =
        new JobBuilder()
            .withNewMetadata()
            .withNamespace(namespace)
            .withName(job.name())
            .endMetadata()
            .build();
    client
        .resource(target)
        .patch(
            PatchContext.of(PatchType.JSON_MERGE),
            json(Map.of("spec", Map.of("parallelism", parallelism))));
  }

  /** A patch that is refused unless the resource is still the one that was observed. */
  private String replacing(WordCountJob job, String path, Object value) {
    return json(
        List.of(
            Map.of(
                "op",
                "replace",
                "path",
                "/metadata/resourceVersion",
                "value",
                job.getMetadata().getResourceVersion()),
            Map.of("op", "add", "path", path, "value", value)));
  }

  private String json(Object value) {
    return client.getKubernetesSerialization().asJson(value);
  }

  private static String messageOf(KubernetesClientException e) {
    return Optional.ofNullable(e.getStatus())
        .map(Status::getMessage)
        .orElse(String.valueOf(e.getMessage()));
  }
}
