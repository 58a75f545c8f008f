package io.wordmill.cli.cluster;

import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import java.util.Optional;
import java.util.function.Consumer;

/** Passes on each new state of one resource; empty once it is deleted. */
record Changes<R>(Consumer<Optional<R>> listener) implements ResourceEventHandler<R> {
  @Override
  public void onAdd(R job) {
    listener.accept(Optional.of(job));
  }

  @Override
  public void onUpdate(R before, R job) {
    onAdd(job);
  }

  @Override
  public void onDelete(R job, boolean isFinalStateUnknown) {
    listener.accept(Optional.empty());
  }

  /** It was deleted before the watch began. */
  @Override
  public void onNothing() {
    listener.accept(Optional.empty());
  }
}
