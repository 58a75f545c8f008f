package io.wordmill.cli.cluster;

import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_UNAUTHORIZED;

import io.fabric8.kubernetes.api.model.Status;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.io.IOException;
import java.net.ConnectException;

/** Turns a failed request to the API server into a short message. */
final class ApiErrors {
  private ApiErrors() {}

  static IOException explained(KubernetesClientException error, KubernetesClient client) {
    return new IOException(message(error, client.getMasterUrl().toString()), error);
  }

  private static String message(KubernetesClientException error, String server) {
    Status status = error.getStatus();
    if (status == null) {
      return "cannot reach the cluster at " + server + ": " + cause(error);
    }
    if (error.getCode() == HTTP_UNAUTHORIZED) {
      return "the cluster at " + server + " refused your credentials: log in again";
    }
    // A missing namespace is named in the details; a missing resource type is not.
    boolean namesNothing = status.getDetails() == null || status.getDetails().getName() == null;
    if (error.getCode() == HTTP_NOT_FOUND && namesNothing) {
      String kind =
          String.valueOf(error.getMessage()).contains("/mapreducejobs")
              ? "MapReduceJob"
              : "WordCountJob";
      return "the cluster at " + server + " has no " + kind + "s: install Wordmill there first";
    }
    return String.valueOf(status.getMessage());
  }

  private static String cause(Throwable error) {
    Throwable cause = error;
    while (cause.getCause() != null && !(cause instanceof ConnectException)) {
      cause = cause.getCause();
    }
    return cause.getMessage() == null ? "no connection" : cause.getMessage();
  }
}
