package io.wordmill.spec;

/** Why a task failed. The name is the reason in a WordCountJob's status and events. */
public enum Reason {
  InvalidSpec,
  InputNotFound,
  InputChanged,
  InputDamaged,
  MalformedInput,
  LimitExceeded,
  OutputExists,
  OutputRefused,
  PermissionDenied,
  AuthenticationFailed,
  MapperFailed,
  SpillDamaged,
  CountMismatch,
  WorkDirectoryLost,
  StorageFailed,
  Stalled,
  OutOfMemory,
  InternalError;

  /** Whether another attempt would fail the same way. */
  public boolean isPermanent() {
    return this != StorageFailed && this != Stalled && this != OutOfMemory && this != InternalError;
  }
}
