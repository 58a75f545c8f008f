package io.wordmill.mapreduce.submit;

import io.wordmill.mapreduce.schedule.LocalCluster;
import io.wordmill.mapreduce.schedule.Scheduler;
import java.io.IOException;
import java.net.InetSocketAddress;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRConfig;
import org.apache.hadoop.mapreduce.protocol.ClientProtocol;
import org.apache.hadoop.mapreduce.protocol.ClientProtocolProvider;
import org.jspecify.annotations.Nullable;

/** Hadoop's client finds this as a service, and asks it before YARN and LocalJobRunner. */
public final class Provider extends ClientProtocolProvider {
  public static final String FRAMEWORK = "wordmill";

  private static volatile @Nullable Scheduler takesEveryJob;

  /** Programs and site files often name {@code local} or {@code yarn}, and must run unchanged. */
  public static void takeEveryJob(Scheduler scheduler) {
    takesEveryJob = scheduler;
  }

  @Override
  public @Nullable ClientProtocol create(Configuration job) throws IOException {
    Scheduler chosen = takesEveryJob;
    if (chosen == null && !FRAMEWORK.equals(job.get(MRConfig.FRAMEWORK_NAME))) {
      return null;
    }
    JobDefaults.apply(job);
    Scheduler scheduler = chosen == null ? LocalCluster.get() : chosen;
    scheduler.prepare(job);
    return new Client(scheduler, job);
  }

  @Override
  public @Nullable ClientProtocol create(InetSocketAddress jobTracker, Configuration job)
      throws IOException {
    return create(job);
  }

  @Override
  public void close(ClientProtocol client) {}
}
