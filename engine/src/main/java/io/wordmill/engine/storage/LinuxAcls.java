package io.wordmill.engine.storage;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * POSIX ACLs, keyed as in {@link Permissions}. Java has no API for them, so this calls libc for the
 * extended attributes in which Linux keeps them: a version, then a tag, bits and an id per entry.
 */
@SuppressWarnings("restricted")
final class LinuxAcls {
  private static final int VERSION = 2;
  private static final int ENTRY_BYTES = 8;
  private static final int MAX_ATTRIBUTE_BYTES = 64 << 10;
  private static final int NO_ID = -1;

  /** The entry at index i has the tag {@code 1 << i}. Those that end in one colon take an id. */
  private static final List<String> TAGS =
      List.of("user::", "user:", "group::", "group:", "mask::", "other::");

  private static final int ENOENT = 2;
  private static final int ENODATA = 61;
  private static final int EOPNOTSUPP = 95;

  /**
   * Linking is slow, so all three functions share setxattr's signature. Linux's calling conventions
   * let the other two ignore the extra arguments, and every result fits an int.
   */
  private static final MethodHandle CALL =
      Linker.nativeLinker()
          .downcallHandle(
              FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS, ADDRESS, JAVA_LONG, JAVA_INT),
              Linker.Option.captureCallState("errno"));

  private record Entry(int tag, int bits, int id) {}

  private LinuxAcls() {}

  static Map<String, Integer> read(Path path, boolean isDefault) throws IOException {
    ByteBuffer value =
        ByteBuffer.wrap(call("getxattr", path, isDefault, new byte[MAX_ATTRIBUTE_BYTES]))
            .order(ByteOrder.LITTLE_ENDIAN);
    Map<String, Integer> acl = new HashMap<>();
    for (int at = Integer.BYTES; at < value.limit(); at += ENTRY_BYTES) {
      String tag = TAGS.get(Integer.numberOfTrailingZeros(value.getShort(at)));
      String id = tag.endsWith("::") ? "" : value.getInt(at + 4) + ":";
      acl.put((isDefault ? Permissions.DEFAULT : "") + tag + id, (int) value.getShort(at + 2));
    }
    return acl;
  }

  /** An empty ACL removes the attribute. */
  static void write(Path path, boolean isDefault, Map<String, Integer> acl) throws IOException {
    ByteBuffer value =
        ByteBuffer.allocate(Integer.BYTES + ENTRY_BYTES * acl.size())
            .order(ByteOrder.LITTLE_ENDIAN)
            .putInt(VERSION);
    acl.entrySet().stream()
        .map(entry -> parse(entry.getKey().replace(Permissions.DEFAULT, ""), entry.getValue()))
        .sorted(Comparator.comparingInt(Entry::tag).thenComparingInt(Entry::id))
        .forEachOrdered(
            entry ->
                value.putShort((short) entry.tag).putShort((short) entry.bits).putInt(entry.id));
    call(acl.isEmpty() ? "removexattr" : "setxattr", path, isDefault, value.array());
  }

  private static Entry parse(String key, int bits) {
    if (key.endsWith("::")) {
      return new Entry(1 << TAGS.indexOf(key), bits, NO_ID);
    }
    int idStart = key.indexOf(':') + 1;
    int id = Integer.parseInt(key.substring(idStart, key.length() - 1));
    return new Entry(1 << TAGS.indexOf(key.substring(0, idStart)), bits, id);
  }

  /** Returns the bytes that the function read into the value, if any. */
  private static byte[] call(String function, Path path, boolean isDefault, byte[] value)
      throws IOException {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment state = arena.allocate(Linker.Option.captureStateLayout());
      MemorySegment buffer = arena.allocateFrom(JAVA_BYTE, value);
      int length;
      try {
        length =
            (int)
                CALL.invokeExact(
                    Linker.nativeLinker().defaultLookup().findOrThrow(function),
                    state,
                    arena.allocateFrom(path.toString()),
                    arena.allocateFrom("system.posix_acl_" + (isDefault ? "default" : "access")),
                    buffer,
                    buffer.byteSize(),
                    0);
      } catch (Throwable e) {
        throw new LinkageError(function, e);
      }
      int errno = length < 0 ? state.get(JAVA_INT, 0) : 0;
      if (errno == ENOENT) {
        throw new NoSuchFileException(path.toString());
      }
      boolean hasNoAcl = errno == ENODATA || (errno == EOPNOTSUPP && !function.equals("setxattr"));
      if (errno != 0 && !hasNoAcl) {
        throw new FileSystemException(
            path.toString(), null, function + " of its ACL failed with errno " + errno);
      }
      return buffer.asSlice(0, Math.max(0, length)).toArray(JAVA_BYTE);
    }
  }
}
