package io.wordmill.operator.children;

import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.api.model.PodSpecBuilder;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import io.fabric8.kubernetes.api.model.Toleration;
import io.fabric8.kubernetes.api.model.TolerationBuilder;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.VolumeMount;
import io.fabric8.kubernetes.api.model.VolumeMountBuilder;
import io.wordmill.crds.HadoopSettings;
import io.wordmill.crds.Labels;
import io.wordmill.crds.PodSettings;
import io.wordmill.crds.SharedVolume;
import io.wordmill.spec.Assignment;
import io.wordmill.spec.Stage;
import io.wordmill.spec.program.ProgramAssignment;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A worker's pod. It passes the restricted Pod Security level, and has no API token. */
final class PodSpecs {
  static final String SCRATCH_VOLUME = "scratch";

  /** Short, because a task has no state to save on shutdown. */
  private static final long GRACE_SECONDS = 5;

  /** Kubernetes would wait 300 s on a lost node. Running a task twice is harmless. */
  private static final long LOST_NODE_SECONDS = 30;

  private static final List<String> LOST_NODE_TAINTS =
      List.of("node.kubernetes.io/unreachable", "node.kubernetes.io/not-ready");

  private record Mount(VolumeBuilder source, String name, String path, boolean readOnly) {
    Volume volume() {
      return source.withName(name).build();
    }

    VolumeMount mount() {
      return new VolumeMountBuilder()
          .withName(name)
          .withMountPath(path)
          .withReadOnly(readOnly)
          .build();
    }
  }

  private PodSpecs() {}

  static PodSpec of(
      Stage stage, Work work, PodSettings settings, ResourceRequirements resources, String image) {
    List<Mount> mounts = mounts(work);
    return new PodSpecBuilder()
        .withRestartPolicy("Never")
        .withAutomountServiceAccountToken(false)
        .withEnableServiceLinks(false)
        .withTerminationGracePeriodSeconds(GRACE_SECONDS)
        .withNewSecurityContext()
        .withRunAsNonRoot(true)
        .withNewSeccompProfile()
        .withType("RuntimeDefault")
        .endSeccompProfile()
        .endSecurityContext()
        .withContainers(container(stage, work, resources, image, mounts))
        .withVolumes(mounts.stream().map(Mount::volume).toList())
        .withNodeSelector(settings.nodeSelector())
        .withAffinity(settings.affinity())
        .withTolerations(tolerations(requireNonNullElse(settings.tolerations(), List.of())))
        .withTopologySpreadConstraints(settings.topologySpreadConstraints())
        .withPriorityClassName(settings.priorityClassName())
        .withServiceAccountName(settings.serviceAccountName())
        .withImagePullSecrets(settings.imagePullSecrets())
        .build();
  }

  private static Container container(
      Stage stage, Work work, ResourceRequirements resources, String image, List<Mount> mounts) {
    ContainerBuilder container = new ContainerBuilder();
    String javaOptions = work.javaOptions().get(stage);
    if (javaOptions != null) {
      container
          .addToArgs(ProgramAssignment.ENTRY_POINT)
          .addToEnv(
              new EnvVar(ProgramAssignment.JAVA_OPTIONS, javaOptions.replace("$", "$$"), null));
    }
    if (work.hasSmallInput()) {
      container.addToEnv(new EnvVar(Assignment.SMALL_INPUT_VARIABLE, "true", null));
    }
    return container
        .withName(Labels.CONTAINER)
        .withImage(image)
        .addToArgs(stage.label())
        .addNewEnv()
        .withName(Assignment.VARIABLE)
        .withValue(work.assignment())
        .endEnv()
        .addAllToEnv(S3Variables.of(work.s3()))
        .withResources(WorkerResources.withDefaults(resources))
        .withVolumeMounts(mounts.stream().map(Mount::mount).toList())
        .withNewSecurityContext()
        .withAllowPrivilegeEscalation(false)
        .withReadOnlyRootFilesystem(true)
        .withNewCapabilities()
        .withDrop("ALL")
        .endCapabilities()
        .endSecurityContext()
        .build();
  }

  private static List<Mount> mounts(Work work) {
    List<Mount> mounts = new ArrayList<>();
    VolumeBuilder scratch = new VolumeBuilder().withNewEmptyDir().endEmptyDir();
    mounts.add(new Mount(scratch, SCRATCH_VOLUME, Assignment.SCRATCH_DIR, false));
    String configMap = work.hadoop().configMap();
    if (configMap != null) {
      VolumeBuilder source =
          new VolumeBuilder().withNewConfigMap().withName(configMap).endConfigMap();
      mounts.add(new Mount(source, "hadoop-conf", Assignment.HADOOP_CONF_DIR, true));
    }
    HadoopSettings.Kerberos kerberos = work.hadoop().kerberos();
    if (kerberos != null) {
      int slash = Assignment.KEYTAB.lastIndexOf('/');
      VolumeBuilder source =
          new VolumeBuilder()
              .withNewSecret()
              .withSecretName(kerberos.secretName())
              .addNewItem()
              .withKey(kerberos.key())
              .withPath(Assignment.KEYTAB.substring(slash + 1))
              .endItem()
              .endSecret();
      mounts.add(new Mount(source, "keytab", Assignment.KEYTAB.substring(0, slash), true));
    }
    SharedVolume shared = work.volume();
    if (shared != null) {
      VolumeBuilder source =
          new VolumeBuilder().withNewPersistentVolumeClaim(shared.claimName(), false);
      mounts.add(new Mount(source, "shared", shared.mountPath(), false));
    }
    return mounts;
  }

  private static List<Toleration> tolerations(List<Toleration> given) {
    TolerationBuilder brief =
        new TolerationBuilder().withOperator("Exists").withEffect("NoExecute");
    Stream<Toleration> defaults =
        LOST_NODE_TAINTS.stream()
            .filter(taint -> given.stream().noneMatch(own -> taint.equals(own.getKey())))
            .map(taint -> brief.withKey(taint).withTolerationSeconds(LOST_NODE_SECONDS).build());
    // The defaults go first, as Kubernetes takes the first that matches, and one of the spec's may
    // match every taint.
    return Stream.concat(defaults, given.stream()).toList();
  }
}
