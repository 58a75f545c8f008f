package io.wordmill.mapreduce.files;

import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/** The AWS SDK's variables for an object store's address, as S3A's settings. */
public final class StoreAddress {
  /** The first variable that is set wins. */
  private static final Map<String, List<String>> VARIABLES =
      Map.of(
          "fs.s3a.endpoint", List.of("AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL"),
          "fs.s3a.endpoint.region", List.of("AWS_REGION", "AWS_DEFAULT_REGION"));

  private StoreAddress() {}

  /** Sets what the settings leave open. It never copies a credential. */
  public static void fillIn(Configuration settings) {
    fillIn(settings, System.getenv());
  }

  static void fillIn(Configuration settings, Map<String, String> environment) {
    VARIABLES.forEach(
        (name, variables) ->
            variables.stream()
                .map(variable -> environment.getOrDefault(variable, ""))
                .filter(value -> !value.isEmpty())
                .forEach(value -> settings.setIfUnset(name, value)));
  }
}
