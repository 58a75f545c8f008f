package io.wordmill.engine.job.counts;

import io.wordmill.engine.commit.FinishedOutput;
import io.wordmill.engine.commit.OutputDirectory;
import io.wordmill.engine.commit.Provenance;
import io.wordmill.engine.output.ColumnarFormat;
import io.wordmill.engine.plan.InputFiles;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Locations;
import io.wordmill.engine.storage.Storage;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Output;
import io.wordmill.spec.Reason;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Checks, before anything is read, that the input files are whole outputs which add up. */
public final class EarlierOutputs {
  private final Storage storage;
  private final ColumnarFormat columnar;

  /** How many parts of each output are not yet among the input files. */
  private final Map<String, Integer> missingParts = new HashMap<>();

  private final AddedRuns runs = new AddedRuns();

  /** The one that the others are compared with: the first whose settings are known, if any is. */
  private @Nullable FinishedOutput reference;

  private EarlierOutputs(Storage storage, ColumnarFormat columnar) {
    this.storage = storage;
    this.columnar = columnar;
  }

  /** Completes the sum's own provenance with what the outputs have recorded. */
  public static Provenance check(
      InputFiles input, Provenance own, Storage storage, ColumnarFormat columnar)
      throws IOException {
    EarlierOutputs outputs = new EarlierOutputs(storage, columnar);
    input.forEach(outputs::add);
    for (Map.Entry<String, Integer> output : outputs.missingParts.entrySet()) {
      if (output.getValue() != 0) {
        throw refused(
            "only some parts of " + output.getKey() + " are in the input: name the directory");
      }
    }
    outputs.runs.refuseWhatWouldCountTwice();
    return own.asSumOf(
        outputs.runs.list(), outputs.reference == null ? null : outputs.reference.provenance());
  }

  private void add(FileEntry file) throws IOException {
    if (file.isPipe() || !OutputDirectory.isPart(file.name())) {
      throw refused(
          file.path()
              + " is not a part of a job's output: with the Counts format, name only output directories");
    }
    String directory = Locations.parent(file.path());
    if (!missingParts.containsKey(directory)) {
      FinishedOutput output = FinishedOutput.open(storage, columnar, directory);
      checkAddsUp(output);
      runs.add(output);
      missingParts.put(directory, output.parts().size());
    }
    missingParts.merge(directory, -1, Integer::sum);
  }

  private void checkAddsUp(FinishedOutput output) {
    if (output.isCut()) {
      throw refused(
          output.name()
              + " was cut by "
              + Output.TOP
              + " or "
              + Output.MIN_COUNT
              + ", so a sum would be too low: count it again without them, and cut only the sum");
    }
    if (reference != null) {
      Optional<String> difference = reference.firstDifference(output);
      if (difference.isPresent()) {
        throw refused(
            reference.name()
                + " and "
                + output.name()
                + " were counted with other settings, in "
                + difference.get()
                + ", so they do not add up: count one of them again like the other");
      }
    }
    if (reference == null || !hasSettings(reference)) {
      reference = output;
    }
  }

  private static boolean hasSettings(FinishedOutput output) {
    Provenance provenance = output.provenance();
    return provenance != null && provenance.isKnown();
  }

  static JobException refused(String message) {
    return new JobException(Reason.MalformedInput, message);
  }
}
