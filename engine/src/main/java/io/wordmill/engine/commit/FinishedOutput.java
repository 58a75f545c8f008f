package io.wordmill.engine.commit;

import io.wordmill.engine.output.ColumnarFormat;
import io.wordmill.engine.output.PartFormat;
import io.wordmill.engine.output.PartReader;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Storage;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import io.wordmill.spec.Input;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Output;
import io.wordmill.spec.Reason;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A directory of part files with a {@code _SUCCESS}.
 *
 * @param name the path as messages give it
 * @param summary null for an output of Hadoop's, which is taken to be tab-separated
 */
public record FinishedOutput(
    Storage storage,
    ColumnarFormat columnar,
    String path,
    String name,
    List<FileEntry> parts,
    @Nullable Summary summary) {
  public static FinishedOutput open(Storage storage, ColumnarFormat columnar, String path)
      throws IOException {
    String directory = storage.qualify(path);
    FileEntry entry =
        storage
            .stat(directory)
            .orElseThrow(() -> new JobException(Reason.InputNotFound, "no such output: " + path));
    if (!entry.isDirectory()) {
      throw damaged(path, "is a file: name the directory that holds the part files");
    }
    List<FileEntry> files = storage.list(directory);
    if (!has(files, OutputDirectory.SUCCESS)) {
      throw damaged(path, "is not a finished output: it has no _SUCCESS");
    }
    List<FileEntry> parts =
        files.stream()
            .filter(file -> OutputDirectory.isPart(file.name()))
            .sorted(Comparator.comparing(FileEntry::name))
            .toList();
    Summary summary = Summary.read(storage, directory).filter(Summary::isUsable).orElse(null);
    if (summary == null && has(files, Summary.FILE)) {
      throw damaged(
          path,
          "has a "
              + Summary.FILE
              + " that is damaged, or is from a later release: restore it, or upgrade");
    }
    if (summary != null && parts.size() != summary.partitions()) {
      throw damaged(
          path, "has " + parts.size() + " part files, but its job wrote " + summary.partitions());
    }
    if (parts.isEmpty()) {
      throw damaged(path, "has no part files");
    }
    return new FinishedOutput(storage, columnar, directory, path, parts, summary);
  }

  /** How it was counted, if that is recorded. */
  public @Nullable Provenance provenance() {
    return summary == null ? null : summary.counted();
  }

  public boolean isGrouped() {
    Provenance provenance = provenance();
    return provenance != null && provenance.isGrouped();
  }

  /** Whether a top or a minimum count left out some of its words. */
  public boolean isCut() {
    return summary != null
        && summary.counters().get(Counter.OUTPUT_WORDS)
            != summary.counters().get(Counter.DISTINCT_WORDS);
  }

  /** The first setting that is known to differ, as a message names it. */
  public Optional<String> firstDifference(FinishedOutput other) {
    Provenance ours = provenance();
    Provenance theirs = other.provenance();
    if (isGrouped() != other.isGrouped()) {
      return Optional.of(Input.GROUP_BY.toString());
    }
    return ours != null && theirs != null && ours.isKnown() && theirs.isKnown()
        ? ours.firstDifference(theirs)
        : Optional.empty();
  }

  public PartReader open(FileEntry part) throws IOException {
    PartFormat format =
        summary == null
            ? PartFormat.uncompressed(Output.Format.Tsv, false, columnar)
            : new PartFormat(
                summary.format(),
                summary.compression(),
                summary.separator(),
                isGrouped(),
                false,
                columnar);
    return format.open(storage, part);
  }

  /**
   * Checks what was read from all parts against the summary. Returns the job's counters, or without
   * a summary what the parts tell of them.
   */
  public Counters verify(long words, long distinct) {
    if (summary == null) {
      return Counters.NONE
          .plus(Counter.WORDS, words)
          .plus(Counter.DISTINCT_WORDS, distinct)
          .plus(Counter.OUTPUT_WORDS, distinct)
          .plus(Counter.OUTPUT_BYTES, parts.stream().mapToLong(FileEntry::length).sum());
    }
    Counters counters = summary.counters();
    if (distinct != counters.get(Counter.OUTPUT_WORDS)
        || (!isCut() && words != counters.get(Counter.WORDS))) {
      throw damaged(
          name, "has changed since its job wrote it: its counts do not match its summary");
    }
    return counters;
  }

  private static boolean has(List<FileEntry> files, String name) {
    return files.stream().anyMatch(file -> file.name().equals(name));
  }

  private static JobException damaged(String path, String problem) {
    return new JobException(Reason.InputDamaged, path + " " + problem);
  }
}
