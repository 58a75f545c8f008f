package io.wordmill.e2e.harness;

import java.net.InetAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.hdfs.server.namenode.AuditLogger;

/**
 * Shows tests each call that a pod makes to a NameNode. Listeners run after the call has taken
 * effect and before it is answered, with no lock held, so the pod waits for as long as they do.
 */
public final class NameNodeCalls implements AuditLogger {
  private static final List<Consumer<Call>> LISTENERS = new CopyOnWriteArrayList<>();

  /** The operation is named as in HDFS's audit log. */
  public record Call(String address, String operation, String path) {}

  /** Listens until the result is closed. */
  public static AutoCloseable listen(Consumer<Call> listener) {
    LISTENERS.add(listener);
    return () -> LISTENERS.remove(listener);
  }

  @Override
  public void initialize(Configuration configuration) {}

  @Override
  public void logAuditEvent(
      boolean succeeded,
      String user,
      InetAddress caller,
      String operation,
      String source,
      String destination,
      FileStatus status) {
    if (source != null && !caller.getHostAddress().equals(Cluster.NODES.hostAddress())) {
      Call call = new Call(caller.getHostAddress(), operation, source);
      LISTENERS.forEach(listener -> listener.accept(call));
    }
  }
}
