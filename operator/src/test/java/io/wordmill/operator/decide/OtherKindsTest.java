package io.wordmill.operator.decide;

import static io.wordmill.operator.decide.Outcomes.row;
import static io.wordmill.operator.decide.Scene.COMMITTED;
import static io.wordmill.spec.Stage.CLEAN;
import static io.wordmill.spec.Stage.MAP;

import io.wordmill.crds.HadoopSettings;
import io.wordmill.crds.Phase;
import io.wordmill.crds.Run;
import io.wordmill.crds.StagedJob;
import io.wordmill.crds.WordCountJob;
import io.wordmill.crds.WorkDirectoryStatus;
import io.wordmill.operator.children.Work;
import io.wordmill.operator.observe.IndexedStage;
import io.wordmill.operator.observe.Pipeline;
import io.wordmill.operator.wordcount.WordCountPipeline;
import io.wordmill.spec.Counters;
import io.wordmill.spec.TaskReport;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The policies take the stages from the pipeline, and assume none of a WordCountJob's. */
class OtherKindsTest {
  /** Two stages. The last is MAP, which has as many tasks as the report has partitions. */
  private static final class MapOnly implements Pipeline {
    private final Pipeline base;

    MapOnly(WordCountJob resource) {
      base = new WordCountPipeline(resource);
    }

    @Override
    public List<IndexedStage> stages() {
      return List.of(base.stages().getFirst(), LAST);
    }

    @Override
    public String summary(Counters counters) {
      return "mapped";
    }

    @Override
    public StagedJob<?> resource() {
      return base.resource();
    }

    @Override
    public String specHash() {
      return "fixed";
    }

    @Override
    public void check() {}

    @Override
    public Optional<String> userCode() {
      return Optional.empty();
    }

    @Override
    public WorkDirectoryStatus workDirectory(Run run) {
      return base.workDirectory(run);
    }

    @Override
    public Work work(Run run) {
      return new Work(run, "{}", HadoopSettings.NONE, null, null, Map.of(), false);
    }

    @Override
    public Work cleanup(Run run, WorkDirectoryStatus directory) {
      return work(run);
    }
  }

  private static final IndexedStage LAST =
      new IndexedStage(MAP, Phase.Mapping, TaskReport::partitions, TaskReport::committed);

  @TestFactory
  Stream<DynamicTest> aPipelineOfTwoStages() {
    return Stream.of(
        row(
            "sizes its stages",
            s -> s.ofKind(MapOnly::new).planned(3, 2),
            "Mapping: create map 2/2"),
        row(
            "ends with its own last one",
            s -> mapping(s).succeeds(MAP, 0, COMMITTED),
            "Complete: wait, released"),
        row("is blocked", s -> mapping(s).unschedulable(MAP, 0), "Mapping Unschedulable: wait"),
        row(
            "has a deadline",
            s -> mapping(s).edit("activeDeadlineSeconds: 5").after(5),
            "Mapping DeadlineExceeded: delete map"),
        row(
            "and is complete if the clean-up finds its output",
            s -> mapping(s).outOfRetries(MAP).settle().succeeds(CLEAN, 0, COMMITTED),
            "Complete: wait, released"));
  }

  private static Scene mapping(Scene scene) {
    return scene.ofKind(MapOnly::new).mapping();
  }
}
