package io.wordmill.operator;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_CONFLICT;
import static java.net.HttpURLConnection.HTTP_FORBIDDEN;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.EventBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.Status;
import io.fabric8.kubernetes.api.model.batch.v1.Job;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.wordmill.crds.MapReduceJob;
import io.wordmill.crds.RunStatus;
import io.wordmill.crds.StagedJob;
import io.wordmill.operator.decide.outcome.Action;
import io.wordmill.operator.observe.Refusal;
import io.wordmill.operator.observe.StageJob;
import io.wordmill.operator.observe.Warning;
import io.wordmill.operator.observe.WorkerPod;
import io.wordmill.operator.report.Notice;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jboss.logging.Logger;

/**
 * Every call that the reconciler makes. Users' resources are only ever patched, in their status and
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

  /** Whether a write failed because the cache is stale. A watch event will update it. */
  static boolean isStale(KubernetesClientException e) {
    return e.getCode() == HTTP_CONFLICT || e.getCode() == HTTP_NOT_FOUND;
  }

  <R extends StagedJob<?>> R setFinalizer(R job, boolean wanted) {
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

  <R extends StagedJob<?>> R setStatus(R job, RunStatus status) {
    return client
        .resource(job)
        .subresource("status")
        .patch(PatchContext.of(PatchType.JSON), replacing(job, "/status", status));
  }

  /** Returns the API server's message if it refuses to create a Job. */
  Optional<Refusal> apply(Action action, String namespace) {
    try {
      switch (action) {
        case Action.Wait _ -> {}
        case Action.Create(Job job) -> client.resource(job).create();
        case Action.Delete(List<StageJob> jobs) -> jobs.forEach(job -> delete(namespace, job));
        case Action.Resize(StageJob job, int parallelism) -> resize(namespace, job, parallelism);
        case Action.Abandon(List<WorkerPod> pods) ->
            pods.forEach(pod -> podEnds.abandon(namespace, pod));
        case Action.Settle(List<WorkerPod> pods) ->
            pods.forEach(pod -> podEnds.settle(namespace, pod));
      }
    } catch (KubernetesClientException e) {
      if (action instanceof Action.Create
          && e.getCode() >= HTTP_BAD_REQUEST
          && e.getCode() != HTTP_CONFLICT) {
        boolean isTransient =
            e.getCode() >= HTTP_TOO_MANY_REQUESTS || messageOf(e).contains("quota");
        return Optional.of(new Refusal(messageOf(e), isTransient));
      }
      // Deleting a namespace removes our RoleBinding in it, but also removes its Jobs.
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

  /** As JSON, because a {@code Pod} is trimmed to what a worker has. */
  Optional<JsonNode> findPod(String namespace, String name) {
    String pods =
        client.raw(
            "/api/v1/namespaces/%s/pods?fieldSelector=%s"
                .formatted(namespace, URLEncoder.encode("metadata.name=" + name, UTF_8)));
    return Optional.ofNullable(pods)
        .map(
            list ->
                client
                    .getKubernetesSerialization()
                    .unmarshal(list, ObjectNode.class)
                    .path("items")
                    .get(0));
  }

  void delete(MapReduceJob job) {
    client.resource(job).delete();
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

  /** Records an event. Also logs it, because a namespace that is being deleted refuses events. */
  void announce(HasMetadata job, Notice notice, Instant now) {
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

  static Event event(HasMetadata job, Notice notice, Instant now) {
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

  /** By UID, so that a stale cache cannot make us delete the Job that replaced this one. */
  private void delete(String namespace, StageJob job) {
    client.raw(
        "/apis/batch/v1/namespaces/%s/jobs/%s".formatted(namespace, job.name()),
        "DELETE",
        json(Map.of("propagationPolicy", "Background", "preconditions", Map.of("uid", job.uid()))));
  }

  private void resize(String namespace, StageJob job, int parallelism) {
    Job target = new Job();
    target.setMetadata(
        new ObjectMetaBuilder().withNamespace(namespace).withName(job.name()).build());
    String patch = json(Map.of("spec", Map.of("parallelism", parallelism)));
    client.resource(target).patch(PatchContext.of(PatchType.JSON_MERGE), patch);
  }

  /** A patch that is refused unless the resource is still the one that was observed. */
  private String replacing(HasMetadata job, String path, Object value) {
    String version = job.getMetadata().getResourceVersion();
    return json(
        List.of(
            Map.of("op", "replace", "path", "/metadata/resourceVersion", "value", version),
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
