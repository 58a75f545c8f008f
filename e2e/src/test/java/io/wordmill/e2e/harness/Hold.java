package io.wordmill.e2e.harness;

import static io.wordmill.e2e.harness.Waiting.await;

import io.wordmill.e2e.harness.NameNodeCalls.Call;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Stops tasks at a known step until it is released, so that a test never races with them. */
public final class Hold {
  private final String operation;
  private final Pattern path;
  private final Set<Call> held = ConcurrentHashMap.newKeySet();
  private final CompletableFuture<Void> released = new CompletableFuture<>();

  Hold(Sandbox sandbox, String operation, Pattern path) {
    this.operation = operation;
    this.path = path;
    sandbox.atEnd(NameNodeCalls.listen(this::stopIfMatching));
    sandbox.atEnd(this::release);
  }

  /** Waits until this many attempts in all have been stopped here. */
  public void awaitAttempts(int count) {
    await(count + " attempts to " + operation + " " + path).until(() -> held.size() >= count);
  }

  public void release() {
    released.complete(null);
  }

  private void stopIfMatching(Call call) {
    if (call.operation().equals(operation) && path.matcher(call.path()).matches()) {
      held.add(call);
      released.join();
    }
  }
}
