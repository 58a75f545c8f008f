package io.wordmill.mapreduce.files;

import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** The AWS SDK's variables for an object store's address, as S3A's settings. */
public final class StoreAddress {
  private StoreAddress() {}

  /** Sets what the settings leave open. It never copies a credential. */
  public static void fillIn(Configuration settings) {
    fillIn(settings, "fs.s3a.endpoint", List.of("AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL"));
    fillIn(settings, "fs.s3a.endpoint.region", List.of("AWS_REGION", "AWS_DEFAULT_REGION"));
  }

  private static void fillIn(Configuration settings, String name, List<String> variables) {
    for (String variable : variables) {
      String value = System.getenv().getOrDefault(variable, "");
      if (!value.isEmpty()) {
        settings.setIfUnset(name, value);
      }
    }
  }
}
