package io.wordmill.hadoop.mapper;

import io.wordmill.engine.base.Parallel;
import io.wordmill.engine.plan.FileRange;
import io.wordmill.engine.read.Reading;
import io.wordmill.engine.storage.Locations;
import io.wordmill.engine.text.Folding;
import io.wordmill.engine.text.WordFold;
import io.wordmill.engine.text.WordSink;
import io.wordmill.engine.text.WordSource;
import io.wordmill.hadoop.config.JobProperties;
import io.wordmill.hadoop.config.SiteFiles;
import io.wordmill.hadoop.hdfs.Login;
import io.wordmill.hadoop.hdfs.MediaTypes;
import io.wordmill.spec.Counter;
import io.wordmill.spec.Counters;
import java.io.IOException;
import java.net.URL;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.mapred.JobConf;

/**
 * The words that a user's Mapper emits. Nothing is fetched or loaded until there is text to read.
 */
public final class MapperSource implements WordSource {
  /** What Hadoop takes for the block size of a local file. */
  private static final long LOCAL_BLOCK_BYTES = 32 << 20;

  private final MapperJob job;

  private MapperSource(MapperJob job) {
    this.job = job;
  }

  public static WordSource create(MapperJob job) {
    return new MapperSource(job);
  }

  @Override
  public Counters read(List<FileRange> ranges, List<? extends WordSink> sinks, Reading reading)
      throws IOException {
    JobConf settings = new JobConf();
    SiteFiles.load(settings, SiteFiles.forJob(job.access()), job.spec().hadoopProperties());
    SiteFiles.addTlsSettings(settings, job.access());
    MediaTypes.install();
    // Mappers that read a side file often close the file system, which on Hadoop is their own.
    settings.setBoolean("fs.hdfs.impl.disable.cache", true);
    List<FileRange> splits =
        ranges.stream()
            .flatMap(range -> HadoopSplits.startingIn(range, splitSize(range, settings)).stream())
            .toList();
    Map<String, Long> counters = new ConcurrentHashMap<>();
    AtomicLong lines = new AtomicLong();
    AtomicInteger next = new AtomicInteger();
    try (MapperJar jar = MapperJar.fetch(job.storage(), job.jar(), job.scratch());
        var _ = new ProcessGuard()) {
      Login.ensure(job.access(), job.spec().hadoopProperties());
      URL[] classPath = jar.classPath();
      Parallel.run(
          sinks.size(),
          index -> {
            try (MapperThread thread =
                new MapperThread(job, settings, classPath, sinks.get(index), reading)) {
              for (int i = next.getAndIncrement(); i < splits.size(); i = next.getAndIncrement()) {
                Parallel.stopIfInterrupted();
                thread.run(splits.get(i), i, counters, lines);
              }
            }
          });
    }
    return new Counters(counters).plus(Counter.LINES, lines.get());
  }

  @Override
  public Optional<WordFold> fold() {
    return Folding.of(job.spec(), job.storage());
  }

  private long splitSize(FileRange range, JobConf settings) {
    return JobProperties.splitSize(
        job.spec(),
        Locations.isRemote(range.file().path())
            ? settings.getLongBytes("dfs.blocksize", JobProperties.BLOCK_BYTES)
            : LOCAL_BLOCK_BYTES);
  }
}
