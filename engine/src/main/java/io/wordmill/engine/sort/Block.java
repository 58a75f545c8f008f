package io.wordmill.engine.sort;

/** Where one block of a segment is. */
public sealed interface Block {
  /** At or before the first word. */
  Position start();

  int length();

  /** A block on the heap. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record InMemory(Position start, int length, byte[] slab, int offset) implements Block {}

  /** A block in its segment's scratch file. */
  record OnDisk(Position start, int length, ScratchFile file, long offset) implements Block {}
}
