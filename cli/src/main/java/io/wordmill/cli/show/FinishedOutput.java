package io.wordmill.cli.show;

import static java.util.Comparator.comparing;

import io.wordmill.engine.commit.OutputDirectory;
import io.wordmill.engine.commit.Summary;
import io.wordmill.engine.merge.WordCount;
import io.wordmill.engine.output.PartFormat;
import io.wordmill.engine.output.PartReader;
import io.wordmill.engine.sort.MergeCursor;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Storage;
import io.wordmill.runtime.JobContexts;
import io.wordmill.spec.Compression;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Output;
import io.wordmill.spec.Reason;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A directory of part files with a {@code _SUCCESS}.
 *
 * @param summary null for an output of Hadoop's, which is taken to be tab-separated
 */
record FinishedOutput(
    Storage storage, String path, List<FileEntry> parts, @Nullable Summary summary) {

  static FinishedOutput open(Storage storage, String path) throws IOException {
    String directory = storage.qualify(path);
    FileEntry entry =
        storage
            .stat(directory)
            .orElseThrow(() -> new JobException(Reason.InputNotFound, "no such output: " + path));
    if (!entry.isDirectory()) {
      throw damaged(path, "is a file: name the directory that holds the part files");
    }
    List<FileEntry> files = storage.list(directory);
    if (files.stream().noneMatch(file -> file.name().equals(OutputDirectory.SUCCESS))) {
      throw damaged(path, "is not a finished output: it has no _SUCCESS");
    }
    List<FileEntry> parts =
        files.stream()
            .filter(file -> file.name().startsWith("part-"))
            .sorted(comparing(FileEntry::name))
            .toList();
    Summary summary = Summary.read(storage, directory).orElse(null);
    if (summary != null && parts.size() != summary.partitions()) {
      throw damaged(
          path, "has " + parts.size() + " part files, but its job wrote " + summary.partitions());
    }
    if (parts.isEmpty()) {
      throw damaged(path, "has no part files");
    }
    return new FinishedOutput(storage, directory, parts, summary);
  }

  /** Gives every word in byte order. Returns the job's counters, or what the parts tell of them. */
  Counters read(PartMerger.Listener listener) throws IOException {
    List<PartMerger.Part> unopened = new ArrayList<>();
    parts.forEach(part -> unopened.add(() -> reader(part)));
    Tally tally = new Tally(listener);
    PartMerger.merge(unopened, tally);
    if (summary == null) {
      return Counters.NONE
          .plus(Counter.WORDS, tally.words)
          .plus(Counter.DISTINCT_WORDS, tally.distinct)
          .plus(Counter.OUTPUT_WORDS, tally.distinct)
          .plus(Counter.OUTPUT_BYTES, parts.stream().mapToLong(FileEntry::length).sum());
    }
    Counters counters = summary.counters();
    boolean holdsAll = tally.distinct == counters.get(Counter.DISTINCT_WORDS);
    if (tally.distinct != counters.get(Counter.OUTPUT_WORDS)
        || (holdsAll && tally.words != counters.get(Counter.WORDS))) {
      throw damaged(
          path, "has changed since its job wrote it: its counts do not match its summary");
    }
    return counters;
  }

  private PartReader reader(FileEntry part) throws IOException {
    return new PartFormat(
            summary == null ? Output.Format.Tsv : summary.format(),
            Compression.None,
            summary == null ? null : summary.separator(),
            false,
            false,
            JobContexts.columnar())
        .open(storage, part);
  }

  private static JobException damaged(String path, String problem) {
    return new JobException(Reason.InputDamaged, path + " " + problem);
  }

  private static final class Tally implements PartMerger.Listener {
    private final PartMerger.Listener next;
    private long words;
    private long distinct;

    Tally(PartMerger.Listener next) {
      this.next = next;
    }

    @Override
    public void accept(WordCount word) throws IOException {
      words = MergeCursor.sum(words, word.count());
      distinct++;
      next.accept(word);
    }
  }
}
