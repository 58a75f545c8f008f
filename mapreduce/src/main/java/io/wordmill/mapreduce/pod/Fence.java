package io.wordmill.mapreduce.pod;

import java.io.IOException;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * What an attempt may do on HDFS only while its own directory exists. To stop the attempt for good,
 * wherever it is paused, another deletes that directory. See {@link FencedHdfs}.
 *
 * @param service identifies the HDFS that the paths are on
 * @param own the attempt's directory
 * @param guarded trees in which a deletion is fenced
 * @param roots directories that the attempt must never create again, once they are removed
 */
record Fence(String service, Path own, List<Path> guarded, List<Path> roots) {
  /** The threads that a task starts are fenced with it. */
  static final InheritableThreadLocal<@Nullable Fence> CURRENT = new InheritableThreadLocal<>();

  static boolean contains(List<Path> trees, Path path) {
    String name = path.toUri().getPath() + "/";
    return trees.stream().anyMatch(tree -> name.startsWith(tree.toUri().getPath() + "/"));
  }

  static boolean isSame(Path one, Path other) {
    return one.toUri().getPath().equals(other.toUri().getPath());
  }

  Path newPath() {
    return new Path(own, UUID.randomUUID().toString());
  }

  IOException closed() {
    return new IOException(
        own.getName() + " has been replaced by another attempt, or its job has ended");
  }
}
