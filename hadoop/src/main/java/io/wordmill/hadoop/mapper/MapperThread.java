package io.wordmill.hadoop.mapper;

import io.wordmill.engine.plan.FileRange;
import io.wordmill.engine.read.LineReader;
import io.wordmill.engine.read.Reading;
import io.wordmill.engine.storage.Locations;
import io.wordmill.engine.text.WordSink;
import io.wordmill.spec.JobException;
import java.io.Closeable;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.net.URL;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.map.WrappedMapper;
import org.apache.hadoop.mapreduce.task.MapContextImpl;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** Runs splits one after another, each on a new Mapper whose classes no other thread has. */
final class MapperThread implements Closeable {
  private record Loaded(Constructor<?> constructor, StaticState statics) {}

  private final MapperJob job;
  private final JobConf settings;
  private final URL[] classPath;
  private final Reading reading;
  private final OwnFailure failure = new OwnFailure();
  private final Emissions emissions;
  private final ClassLoader ownLoader = Thread.currentThread().getContextClassLoader();
  private UserClasses classes;
  private @Nullable Loaded loaded;

  MapperThread(MapperJob job, JobConf settings, URL[] classPath, WordSink sink, Reading reading) {
    this.job = job;
    this.settings = settings;
    this.classPath = classPath;
    this.reading = reading;
    this.emissions = new Emissions(sink, job.className(), failure);
    this.classes = new UserClasses(classPath);
  }

  void run(FileRange split, int number, Map<String, Long> counters, AtomicLong lines)
      throws IOException {
    Runnable heartbeat = () -> reading.advance(0);
    try (SplitRecords records =
        new SplitRecords(
            new LineReader(job.storage(), job.spec(), split, reading), split, heartbeat, failure)) {
      SplitCounters own = new SplitCounters(records::getProgress, heartbeat, failure);
      try {
        map(split, number, records, own);
      } catch (Throwable e) {
        failure.rethrow();
        throw e instanceof JobException unfit
            ? unfit
            : MapperFailures.of(job.className(), records.place(), e, job.access().attended());
      }
      failure.rethrow();
      emissions.flush();
      own.addTo(counters);
      lines.addAndGet(records.count());
    }
  }

  @Override
  public void close() throws IOException {
    Thread.currentThread().setContextClassLoader(ownLoader);
    classes.close();
  }

  private void map(FileRange split, int number, SplitRecords records, SplitCounters counters)
      throws ReflectiveOperationException, IOException, InterruptedException {
    @SuppressWarnings("unchecked") // Emissions checks what comes out, and the JVM what goes in.
    Mapper<Object, Object, Object, Object> mapper =
        (Mapper<Object, Object, Object, Object>) untouchedClass().newInstance();
    JobConf own = new JobConf(settings);
    own.setClassLoader(classes);
    ReflectionUtils.setConf(mapper, own);
    mapper.run(
        new WrappedMapper<>()
            .getMapContext(
                new MapContextImpl<>(
                    own,
                    new TaskAttemptID("wordmill", 1, TaskType.MAP, number, 0),
                    records,
                    emissions,
                    null,
                    counters,
                    new FileSplit(
                        hadoopPath(split.file().path()),
                        split.start(),
                        split.length(),
                        new String[0]))));
  }

  private Constructor<?> untouchedClass() throws IOException, IllegalAccessException {
    if (loaded != null && !loaded.statics.isUntouched()) {
      classes.close();
      classes = new UserClasses(classPath);
      loaded = null;
    }
    Thread.currentThread().setContextClassLoader(classes);
    if (loaded == null) {
      Constructor<?> constructor = MapperClass.constructor(classes, job.className(), job.jar());
      loaded = new Loaded(constructor, new StaticState(classes, constructor.getDeclaringClass()));
    }
    return loaded.constructor;
  }

  private static Path hadoopPath(String path) {
    return Locations.isRemote(path) || !path.startsWith("/")
        ? new Path(path)
        : new Path("file", null, path);
  }
}
