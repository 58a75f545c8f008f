package io.wordmill.hadoop.hdfs;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.NameNodeProxiesClient;
import org.apache.hadoop.hdfs.protocol.DatanodeInfo;
import org.apache.hadoop.hdfs.server.namenode.SafeModeException;
import org.apache.hadoop.hdfs.server.namenode.ha.AbstractNNFailoverProxyProvider;
import org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider;
import org.apache.hadoop.hdfs.server.namenode.ha.HAProxyFactory;
import org.apache.hadoop.hdfs.server.namenode.ha.IPFailoverProxyProvider;
import org.apache.hadoop.ipc.Client;
import org.apache.hadoop.ipc.RPC;
import org.apache.hadoop.ipc.RemoteException;
import org.apache.hadoop.ipc.RetriableException;
import org.apache.hadoop.ipc.RpcInvocationHandler;
import org.apache.hadoop.ipc.StandbyException;
import org.jspecify.annotations.Nullable;

/**
 * Waits out a NameNode's restart, safe mode or failover, for a bounded time.
 *
 * <p>Hadoop's own settings (dfs.client.retry.policy.* and dfs.client.failover.*) are not enough.
 * With them, a write fails if a restarted NameNode has not yet heard from its DataNodes, as {@code
 * HdfsFaultsTest} shows. They also count attempts and not time, and cannot tell a mistyped address,
 * which should fail at once, from a NameNode that has gone away.
 *
 * <p>This stands between Hadoop's failover loop and the site's own proxy provider. Only there does
 * a retry cover the calls inside an open stream, and keep its call ID, by which the NameNode
 * recognizes a rename that it has already done.
 */
public final class RetryingProxyProvider<T> extends AbstractNNFailoverProxyProvider<T> {
  private static final String RETRY_SECONDS = "wordmill.hdfs.retry.seconds";
  private static final int DEFAULT_RETRY_SECONDS = 90;

  private static final String PROVIDER = "dfs.client.failover.proxy.provider.";
  private static final String SITE_PROVIDER = "wordmill.hdfs.site.provider";
  private static final String KNOWN_TO_EXIST = "wordmill.hdfs.known";

  private final AbstractNNFailoverProxyProvider<T> site;
  private final Class<T> protocol;
  private final Duration retryTimeout;
  private final ThreadLocal<@Nullable Long> failingSince = new ThreadLocal<>();
  private volatile boolean knownToExist;

  /** Hadoop calls this by reflection. */
  public RetryingProxyProvider(
      Configuration settings, URI uri, Class<T> protocol, HAProxyFactory<T> factory)
      throws IOException {
    Configuration siteSettings = new Configuration(settings);
    siteSettings.set(PROVIDER + uri.getHost(), settings.get(SITE_PROVIDER));
    this.site =
        NameNodeProxiesClient.createFailoverProxyProvider(siteSettings, uri, protocol, true, null);
    this.protocol = protocol;
    this.retryTimeout = retryTimeout(settings);
    this.knownToExist = settings.getBoolean(KNOWN_TO_EXIST, true);
  }

  /** Returns settings under which the client of this host or nameservice retries. */
  static Configuration install(Configuration shared, String host, boolean attended) {
    boolean isNameservice = isNameservice(shared, host);
    Class<?> usual =
        isNameservice ? ConfiguredFailoverProxyProvider.class : IPFailoverProxyProvider.class;
    Configuration settings = new Configuration(shared);
    settings.set(SITE_PROVIDER, shared.get(PROVIDER + host, usual.getName()));
    settings.set(PROVIDER + host, RetryingProxyProvider.class.getName());
    settings.setBoolean(KNOWN_TO_EXIST, isNameservice || !attended);
    return settings;
  }

  /** Whether a name stands for several NameNodes, and not for a host. */
  static boolean isNameservice(Configuration settings, String host) {
    return settings.get("dfs.ha.namenodes." + host) != null;
  }

  static Duration retryTimeout(Configuration settings) {
    return Duration.ofSeconds(settings.getInt(RETRY_SECONDS, DEFAULT_RETRY_SECONDS));
  }

  @Override
  public ProxyInfo<T> getProxy() {
    ProxyInfo<T> target = site.getProxy();
    Object proxy =
        Proxy.newProxyInstance(
            protocol.getClassLoader(), new Class<?>[] {protocol}, new Calls(target.proxy));
    return new ProxyInfo<>(protocol.cast(proxy), target.proxyInfo);
  }

  @Override
  @SuppressWarnings("unchecked") // Only getProxy makes proxies.
  public void performFailover(T failed) {
    site.performFailover(((Calls) Proxy.getInvocationHandler(failed)).target);
  }

  @Override
  public synchronized void setFallbackToSimpleAuth(AtomicBoolean fallback) {
    site.setFallbackToSimpleAuth(fallback);
  }

  @Override
  public boolean useLogicalURI() {
    return site.useLogicalURI();
  }

  @Override
  public Class<T> getInterface() {
    return protocol;
  }

  @Override
  public void close() throws IOException {
    site.close();
  }

  /** Hadoop's loop retries network faults and RetriableException, but no other remote failure. */
  private IOException classify(IOException fault, Object @Nullable [] arguments) {
    if (HadoopFailures.isAuthenticationFailure(fault)) {
      return permanent(fault, "authentication failed");
    }
    if (fault instanceof RemoteException remote) {
      knownToExist = true;
      if (!isTransient(remote) && !awaitsDataNodes(remote, arguments)) {
        failingSince.remove();
        return fault;
      }
    }
    if (Thread.currentThread().isInterrupted()) {
      return permanent(fault, "interrupted");
    }
    if (!knownToExist) {
      return permanent(
          fault,
          "no NameNode answers there (%s): check the host and its RPC port"
              .formatted(HadoopFailures.rootMessage(fault)));
    }
    if (failingSince.get() == null) {
      failingSince.set(System.nanoTime());
    }
    if (System.nanoTime() - requireNonNull(failingSince.get()) >= retryTimeout.toNanos()) {
      return permanent(
          fault,
          "gave up on the NameNode after %d s: %s"
              .formatted(retryTimeout.toSeconds(), HadoopFailures.rootMessage(fault)));
    }
    return fault instanceof RemoteException remote && !is(remote, StandbyException.class)
        ? new RetriableException(fault)
        : fault;
  }

  private static boolean isTransient(RemoteException fault) {
    return is(fault, StandbyException.class)
        || is(fault, SafeModeException.class)
        || is(fault, RetriableException.class);
  }

  /**
   * A NameNode that has just started has nowhere to put a block until its DataNodes report. That is
   * not the cause if the client has itself ruled out DataNodes that it cannot reach.
   */
  private static boolean awaitsDataNodes(RemoteException fault, Object @Nullable [] arguments) {
    return String.valueOf(fault.getMessage()).contains("could only be written to 0 of")
        && arguments != null
        && Arrays.stream(arguments)
            .noneMatch(given -> given instanceof DatanodeInfo[] excluded && excluded.length > 0);
  }

  private static boolean is(RemoteException fault, Class<?> type) {
    return fault.getClassName().equals(type.getName());
  }

  private static IOException permanent(IOException fault, String message) {
    IOException failure = new RemoteException(IOException.class.getName(), message);
    failure.initCause(fault);
    return failure;
  }

  /** Being an RpcInvocationHandler is what makes Hadoop's loop keep call IDs. */
  private final class Calls implements RpcInvocationHandler {
    private final T target;

    Calls(T target) {
      this.target = target;
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, Object @Nullable [] arguments)
        throws Throwable {
      try {
        Object answer = method.invoke(target, arguments);
        knownToExist = true;
        failingSince.remove();
        return answer;
      } catch (InvocationTargetException e) {
        Throwable thrown = requireNonNull(e.getCause());
        throw thrown instanceof IOException fault ? classify(fault, arguments) : thrown;
      }
    }

    @Override
    public Client.ConnectionId getConnectionId() {
      return RPC.getConnectionIdForProxy(target);
    }

    @Override
    public void close() {
      // The site's provider owns the connection.
    }
  }
}
