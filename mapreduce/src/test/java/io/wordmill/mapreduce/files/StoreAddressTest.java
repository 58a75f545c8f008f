package io.wordmill.mapreduce.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoreAddressTest {
  private static final String REGION = "fs.s3a.endpoint.region";

  @ParameterizedTest
  @CsvSource({
    "set, own, default, set",
    ", own, default, own",
    ", '', default, default",
    ", '', '',"
  })
  void aSettingOutranksTheRegionWhichOutranksTheDefaultRegion(
      String setting, String region, String defaultRegion, String expected) {
    Configuration settings = new Configuration(false);
    if (setting != null) {
      settings.set(REGION, setting);
    }

    StoreAddress.fillIn(
        settings, Map.of("AWS_REGION", region, "AWS_DEFAULT_REGION", defaultRegion));

    assertThat(settings.get(REGION)).isEqualTo(expected);
  }
}
