package io.wordmill.hadoop.hdfs;

import static io.wordmill.spec.Failure.firstLine;

import io.wordmill.engine.storage.DataLostException;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.util.Objects;
import java.util.stream.Stream;
import javax.security.sasl.SaslException;
import org.apache.hadoop.fs.ChecksumException;
import org.apache.hadoop.fs.ParentNotDirectoryException;
import org.apache.hadoop.hdfs.BlockMissingException;
import org.apache.hadoop.hdfs.protocol.QuotaExceededException;
import org.apache.hadoop.ipc.RemoteException;
import org.apache.hadoop.security.AccessControlException;

/** Turns Hadoop's exceptions into those of the storage contract, each with a one-line message. */
final class HadoopFailures {
  /** A call to Hadoop's client. */
  @FunctionalInterface
  interface Call<T> {
    T run() throws IOException;
  }

  private HadoopFailures() {}

  static <T> T translating(String path, Call<T> call) throws IOException {
    try {
      return call.run();
    } catch (IOException e) {
      throw translate(path, e);
    }
  }

  /** Returns what to throw, or throws a {@link JobException} if trying again cannot help. */
  static IOException translate(String path, IOException thrown) {
    IOException error =
        thrown instanceof RemoteException remote ? remote.unwrapRemoteException() : thrown;
    if (isAuthenticationFailure(error)) {
      throw new JobException(
          Reason.AuthenticationFailed,
          "cannot authenticate for %s (%s): check hadoop.security.authentication, the principals and the ticket or keytab"
              .formatted(path, rootMessage(error)),
          error);
    }
    String detail = firstLine(error);
    IOException translated =
        switch (error) {
          case FileNotFoundException _ -> new NoSuchFileException(path);
          case ParentNotDirectoryException _ -> notDirectory(path);
          case AccessControlException _ when detail.contains("is not a directory") ->
              notDirectory(path);
          case AccessControlException _ ->
              new AccessDeniedException(path, null, detail.replace("Permission denied: ", ""));
          case org.apache.hadoop.fs.FileAlreadyExistsException _ ->
              new FileAlreadyExistsException(path, null, "it already exists");
          case QuotaExceededException _ ->
              throw new JobException(Reason.OutputRefused, path + ": " + detail, error);
          case BlockMissingException _, ChecksumException _ ->
              new DataLostException(path + ": " + detail);
          case InterruptedIOException _ when Thread.currentThread().isInterrupted() ->
              new InterruptedIOException("interrupted");
          default -> new IOException(path + ": " + detail);
        };
    translated.initCause(error);
    return translated;
  }

  /** Hadoop has no type for a refused login: a server says it in words, and a client wraps it. */
  static boolean isAuthenticationFailure(Throwable error) {
    return causes(error)
        .anyMatch(
            cause ->
                cause instanceof SaslException
                    || (cause instanceof RemoteException remote
                        && remote.getClassName().equals(SaslException.class.getName()))
                    || firstLine(cause).startsWith("SIMPLE authentication is not enabled")
                    || firstLine(cause).startsWith("Client cannot authenticate via")
                    || firstLine(cause).startsWith("Server asks us to fall back to SIMPLE")
                    || firstLine(cause).startsWith("Server has invalid Kerberos principal"));
  }

  static Stream<Throwable> causes(Throwable error) {
    return Stream.iterate(error, Objects::nonNull, Throwable::getCause);
  }

  static String rootMessage(Throwable error) {
    return firstLine(causes(error).toList().getLast());
  }

  private static IOException notDirectory(String path) {
    return new NotDirectoryException(path + ": one of its parents is a file");
  }
}
