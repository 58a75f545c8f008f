package io.wordmill.cli.cluster;

import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.FieldValidateable.Validation;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import io.wordmill.cli.job.JobFile;
import io.wordmill.cli.job.JobFlags;
import io.wordmill.cli.terminal.Terminal;
import io.wordmill.crds.WordCountJob;
import io.wordmill.engine.storage.Locations;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Input;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import io.wordmill.spec.SpecRules;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Applies a WordCountJob and follows it to its end. */
@Command(
    description = "Run a WordCountJob on Kubernetes, and wait for it.",
    abbreviateSynopsis = true,
    sortOptions = false,
    footer = {
      "%nCtrl-C ends the wait, not the job. Examples:",
      "  wordmill submit -f job.yaml",
      "  wordmill submit hdfs://nn/books -o hdfs://nn/counts --dry-run > job.yaml"
    })
public final class SubmitCommand implements Callable<Integer> {
  private final Terminal terminal;

  @Mixin JobFlags flags = new JobFlags();

  @Option(
      names = {"--parallelism", "--threads"},
      paramLabel = "N",
      description = "The most pods that run at once.")
  @Nullable Integer parallelism;

  @Option(names = "--memory", paramLabel = "SIZE", description = "Each pod's memory, such as 2Gi.")
  @Nullable String memory;

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "The job's name. Without one, each submit makes a new job.")
  @Nullable String name;

  @Option(
      names = "--run-id",
      paramLabel = "TEXT",
      description = "Set spec.runId. A new one runs an existing job again.")
  @Nullable String runId;

  @Option(names = "--dry-run", description = "Print the job's YAML, and contact no cluster.")
  boolean dryRun;

  @Option(names = "--no-wait", description = "Return once the job is applied.")
  boolean noWait;

  @Mixin ClusterFlags cluster = new ClusterFlags();

  public SubmitCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    flags.caution().ifPresent(caution -> terminal.tell("wordmill: " + caution));
    JobFile job = described();
    if (dryRun) {
      terminal.print(List.of(job.yaml().stripTrailing()));
      return ExitCode.OK;
    }
    try (KubernetesClient client = cluster.connect()) {
      try {
        WordCountJob applied = apply(client, job);
        terminal.print(List.of("wordcountjob.wordmill.io/" + applied.getMetadata().getName()));
        return noWait || new Follower(terminal, applied).follow(client)
            ? ExitCode.OK
            : ExitCode.SOFTWARE;
      } catch (KubernetesClientException e) {
        throw ApiErrors.explained(e, client);
      }
    }
  }

  private JobFile described() throws IOException {
    JobFile job = flags.file().isPresent() ? JobFile.read(flags.file().get()) : JobFile.blank();
    CountSpec spec = flags.over(job.spec().toCountSpec());
    SpecRules.check(spec);
    String output = spec.output().path();
    if (output == null) {
      throw invalid("a job on a cluster needs output.path (-o)");
    }
    if (spec.input().paths().contains(Input.STANDARD_INPUT)) {
      throw invalid("a job on a cluster cannot read standard input: put the text on HDFS");
    }
    return inNamespace(named(sized(job.counting(spec)), output));
  }

  private JobFile sized(JobFile job) {
    for (String stage : List.of("/spec/map", "/spec/reduce")) {
      if (parallelism != null) {
        job = job.with(stage + "/parallelism", parallelism);
      }
      if (memory != null) {
        job = job.with(stage + "/resources/requests/memory", memory);
        job = job.with(stage + "/resources/limits/memory", memory);
      }
    }
    return runId == null ? job : job.with("/spec/runId", runId);
  }

  private JobFile named(JobFile job, String output) {
    if (name != null) {
      return job.with("/metadata/name", name);
    }
    if (job.metadata("name").isPresent() || job.metadata("generateName").isPresent()) {
      return job;
    }
    String words = Locations.name(output.replaceAll("/+$", "")).toLowerCase(Locale.ROOT);
    String label = words.substring(0, Math.min(words.length(), 40)).replaceAll("[^a-z0-9]+", " ");
    String stem = label.isBlank() ? "wordcount" : label.strip().replace(' ', '-');
    // kubectl apply, which the printed YAML is for, refuses generateName.
    return dryRun
        ? job.with("/metadata/name", stem)
        : job.with("/metadata/generateName", stem + "-");
  }

  private JobFile inNamespace(JobFile job) {
    String wanted = cluster.namespace;
    if (wanted == null) {
      return job;
    }
    String own = job.metadata("namespace").orElse(wanted);
    if (!own.equals(wanted)) {
      throw invalid("the job's namespace is " + own + ", but --namespace is " + wanted);
    }
    return job.with("/metadata/namespace", wanted);
  }

  /** Sends the YAML as written, so that the command takes ownership of no default. */
  private static WordCountJob apply(KubernetesClient client, JobFile job) {
    GenericKubernetesResource resource =
        client.getKubernetesSerialization().unmarshal(job.json(), GenericKubernetesResource.class);
    var request =
        client
            .genericKubernetesResources(
                ResourceDefinitionContext.fromResourceType(WordCountJob.class))
            .inNamespace(job.metadata("namespace").orElse(client.getNamespace()))
            .resource(resource)
            .fieldValidation(Validation.STRICT);
    GenericKubernetesResource stored =
        job.metadata("name").isEmpty()
            ? request.create()
            : request.fieldManager("wordmill").forceConflicts().serverSideApply();
    return client.getKubernetesSerialization().convertValue(stored, WordCountJob.class);
  }

  private static JobException invalid(String message) {
    return new JobException(Reason.InvalidSpec, message);
  }
}
