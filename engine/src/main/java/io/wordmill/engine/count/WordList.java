package io.wordmill.engine.count;

/** The words at the first {@code size} references into an arena. */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy.
record WordList(WordArena arena, int[] references, int size) {}
