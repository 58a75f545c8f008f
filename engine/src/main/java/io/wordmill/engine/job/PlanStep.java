package io.wordmill.engine.job;

import io.wordmill.engine.commit.OutputDirectory;
import io.wordmill.engine.commit.Summary;
import io.wordmill.engine.plan.InputFiles;
import io.wordmill.engine.plan.InputRules;
import io.wordmill.engine.plan.Planner;
import io.wordmill.engine.read.GrowingFiles;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Locations;
import io.wordmill.engine.storage.ObjectStore;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Input;
import io.wordmill.spec.Sizing;
import io.wordmill.spec.Tokenizer;
import java.io.IOException;

/** The first step of a job: finds its input, and what its output would replace. */
public record PlanStep(JobContext context) {
  /** Listing mostly waits for storage, so it takes more threads than there are cores. */
  private static final int MIN_LISTING_THREADS = 4;

  public InputFiles findInput() throws IOException {
    context.progress().begin(Progress.Step.PLAN, -1);
    CountSpec spec = context.spec();
    int threads = Math.max(MIN_LISTING_THREADS, context.resources().threads());
    for (String path : spec.get(Input.PATHS)) {
      if (Locations.isObject(path)) {
        threads = ObjectStore.PARALLEL_REQUESTS;
      }
    }
    boolean readsOutputs =
        context.asHadoop()
            || spec.isSet(Input.FORMAT)
            || spec.get(Tokenizer.TYPE) == Tokenizer.Type.Mapper;
    InputRules rules =
        new InputRules(
            spec.get(Input.PATHS),
            spec.get(Input.EXCLUDE),
            context.asHadoop(),
            directory -> !readsOutputs && Summary.read(context.storage(), directory).isPresent(),
            file -> context.source().isNote(file));
    return InputFiles.find(context.storage(), rules, this::extentOf, threads, context.space());
  }

  public Planner planner(InputFiles input) throws IOException {
    return new Planner(
        input, context.spec().getOrNull(Sizing.SPLIT_SIZE), context.source()::canCut);
  }

  /** The fingerprint of the output to replace, once it is known to be safe to replace. */
  public String inspect(OutputDirectory output, boolean exists, InputFiles input)
      throws IOException {
    if (!exists) {
      return OutputDirectory.ABSENT;
    }
    input.forEach(output::refuseIfHolds);
    return output.fingerprint();
  }

  public int partitions(Planner planner) {
    Integer given = context.spec().getOrNull(Sizing.PARTITIONS);
    return given == null ? planner.defaultPartitions() : given;
  }

  private FileEntry extentOf(FileEntry file) throws IOException {
    return context.spec().get(Input.ALLOW_GROWING) && context.source().holdsLines(file)
        ? GrowingFiles.toLastLine(context.storage(), context.spec(), file)
        : file;
  }
}
