package io.wordmill.worker;

import io.wordmill.engine.job.Progress;
import io.wordmill.engine.job.TrainingText;
import io.wordmill.engine.storage.Locations;
import io.wordmill.engine.storage.Storage;
import io.wordmill.hadoop.Engines;
import io.wordmill.hadoop.HadoopAccess;
import io.wordmill.spec.Assignment;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Json;
import io.wordmill.spec.Stage;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Runs every stage of a small job, so that the JVM can record it in the image's AOT cache. */
final class Training {
  private static final String USER = "wordmill";

  private Training() {}

  static void run(String directory) throws IOException {
    Storage storage = Engines.storage(Map.of(), new HadoopAccess(null, USER, null, null));
    String home = storage.qualify(Locations.child(directory, "wordmill-training"));
    String input = Locations.child(home, "input.txt");
    storage.makeDirectory(Locations.parent(home));
    storage.makeDirectory(home);
    TrainingText.writeTo(storage.create(input));
    CountSpec spec = CountSpec.of(List.of(home), Locations.child(home, "counts"));
    String mount = Locations.isRemote(home) ? null : home;
    String json = Json.write(new Assignment("training", spec, 0, USER, null, mount));
    Progress watch = new StallWatch(Duration.ofDays(1), () -> {});
    for (Stage stage : Stage.values()) {
      System.out.println(
          Json.write(Assignments.run(Json.read(json, Assignment.class), stage, 0, watch)));
    }
    storage.delete(home);
  }
}
