package io.wordmill.hadoop.hdfs;

import org.apache.hadoop.shaded.javax.ws.rs.core.Application;
import org.apache.hadoop.shaded.javax.ws.rs.core.Link;
import org.apache.hadoop.shaded.javax.ws.rs.core.MediaType;
import org.apache.hadoop.shaded.javax.ws.rs.core.Response;
import org.apache.hadoop.shaded.javax.ws.rs.core.UriBuilder;
import org.apache.hadoop.shaded.javax.ws.rs.core.Variant;
import org.apache.hadoop.shaded.javax.ws.rs.ext.RuntimeDelegate;

/**
 * Parses Content-Type headers for Hadoop's WebHDFS client, which asks JAX-RS to do so. Hadoop's
 * shaded client has the JAX-RS interfaces, but their implementation is only in its test servers.
 */
public final class MediaTypes extends RuntimeDelegate {
  private MediaTypes() {}

  /** Leaves a whole implementation in place, if there is one. */
  public static void install() {
    try {
      var _ = RuntimeDelegate.getInstance();
    } catch (RuntimeException _) {
      RuntimeDelegate.setInstance(new MediaTypes());
    }
  }

  @Override
  public <T> HeaderDelegate<T> createHeaderDelegate(Class<T> type) {
    if (type != MediaType.class) {
      throw new UnsupportedOperationException();
    }
    return new HeaderDelegate<>() {
      // Drops the parameters, such as the charset. The client does not look at them.
      @Override
      public T fromString(String header) {
        String[] names = header.split("[/;]", 3);
        return type.cast(new MediaType(names[0].strip(), names.length > 1 ? names[1].strip() : ""));
      }

      @Override
      public String toString(T value) {
        MediaType media = (MediaType) value;
        return media.getType() + "/" + media.getSubtype();
      }
    };
  }

  @Override
  public UriBuilder createUriBuilder() {
    throw new UnsupportedOperationException();
  }

  @Override
  public Response.ResponseBuilder createResponseBuilder() {
    throw new UnsupportedOperationException();
  }

  @Override
  public Variant.VariantListBuilder createVariantListBuilder() {
    throw new UnsupportedOperationException();
  }

  @Override
  public <T> T createEndpoint(Application application, Class<T> type) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Link.Builder createLinkBuilder() {
    throw new UnsupportedOperationException();
  }
}
