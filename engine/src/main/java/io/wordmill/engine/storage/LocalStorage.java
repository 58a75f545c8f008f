package io.wordmill.engine.storage;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import io.wordmill.spec.Input;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Local disk and mounted volumes, through NIO. The path {@code -} is standard input. */
public final class LocalStorage implements Storage {
  @Override
  public String qualify(String path) throws IOException {
    refuseIfMeantOtherwise(path);
    return path.equals(Input.STANDARD_INPUT) ? path : resolve(toPath(path)).toString();
  }

  @Override
  public Optional<FileEntry> stat(String path) throws IOException {
    if (path.equals(Input.STANDARD_INPUT)) {
      return Optional.of(new FileEntry(path, false, FileEntry.UNKNOWN_LENGTH, 0, standardInput()));
    }
    Path file = toPath(path);
    try {
      return Optional.of(describe(file));
    } catch (FileSystemException e) {
      // "Not a directory" has no exception type of its own.
      if (e instanceof NoSuchFileException || liesUnderFile(file)) {
        return Optional.empty();
      }
      throw e;
    }
  }

  @Override
  public List<FileEntry> list(String directory) throws IOException {
    List<FileEntry> entries = new ArrayList<>();
    try (DirectoryStream<Path> children = Files.newDirectoryStream(toPath(directory))) {
      for (Path child : children) {
        try {
          entries.add(describe(child));
        } catch (NoSuchFileException _) {
          // Removed while we were listing.
        }
      }
    } catch (DirectoryIteratorException e) {
      throw e.getCause();
    }
    return entries;
  }

  @Override
  public InputStream open(String path, long offset) throws IOException {
    if (path.equals(Input.STANDARD_INPUT)) {
      return new NamedInput(System.in, "standard input");
    }
    Path file = toPath(path);
    try {
      FileChannel channel = FileChannel.open(file);
      return new NamedInput(
          Channels.newInputStream(offset == 0 ? channel : channel.position(offset)), path);
    } catch (NoSuchFileException e) {
      if (Files.isSymbolicLink(file)) {
        throw new JobException(
            Reason.InputNotFound,
            path
                + " is a link to "
                + Files.readSymbolicLink(file)
                + ", which does not exist: fix or remove it",
            e);
      }
      throw e;
    }
  }

  @Override
  public boolean isBeingWritten(String path) {
    return false;
  }

  @Override
  public OutputStream create(String path) throws IOException {
    return new DurableFile(toPath(path));
  }

  @Override
  public void makeDirectory(String path) throws IOException {
    makeDirectory(toPath(path));
  }

  static void makeDirectory(Path path, FileAttribute<?>... attributes) throws IOException {
    try {
      Files.createDirectory(path, attributes);
    } catch (FileAlreadyExistsException e) {
      if (!Files.isDirectory(path)) {
        throw e;
      }
    }
  }

  @Override
  public Optional<DirectoryTree> tree(String path) {
    return Optional.of(new LocalTree(Path.of("/proc/self/mountinfo")));
  }

  @Override
  public void delete(String path) throws IOException {
    deleteTree(toPath(path));
  }

  private static void deleteTree(Path path) throws IOException {
    try {
      if (Files.isDirectory(path, NOFOLLOW_LINKS)) {
        try (DirectoryStream<Path> children = Files.newDirectoryStream(path)) {
          for (Path child : children) {
            deleteTree(child);
          }
        }
      }
      Files.delete(path);
    } catch (NoSuchFileException _) {
      // Another attempt is removing the same tree.
    }
  }

  private static FileEntry describe(Path file) throws IOException {
    BasicFileAttributes attributes =
        Files.readAttributes(file, BasicFileAttributes.class, NOFOLLOW_LINKS);
    String realPath = file.toString();
    if (attributes.isSymbolicLink() && Files.exists(file)) {
      attributes = Files.readAttributes(file, BasicFileAttributes.class);
      realPath = target(file, attributes);
    } else if (attributes.isSymbolicLink()) {
      realPath = missingTarget(file).toString();
    }
    boolean isPipe = attributes.isOther();
    return new FileEntry(
        file.toString(),
        attributes.isDirectory(),
        isPipe ? FileEntry.UNKNOWN_LENGTH : attributes.size(),
        attributes.lastModifiedTime().toMillis(),
        isPipe ? inode(attributes) : realPath);
  }

  private static String target(Path link, BasicFileAttributes attributes) throws IOException {
    try {
      return link.toRealPath().toString();
    } catch (NoSuchFileException _) {
      // An open file that has no name, as /dev/stdin is for a shell's here-document.
      return inode(attributes);
    }
  }

  /** Follows a dangling link. Stops at one that is in a loop, or that we may not follow. */
  private static Path missingTarget(Path link) throws IOException {
    Path path = link;
    while (Files.isSymbolicLink(path) && Files.notExists(path)) {
      path = path.resolveSibling(Files.readSymbolicLink(path));
    }
    return resolve(path);
  }

  /** Identifies a pipe under any name. Reading it twice would cut words between the readers. */
  private static String inode(BasicFileAttributes attributes) {
    return "inode" + attributes.fileKey();
  }

  /** The real path that {@code -} shares with the other names of standard input. */
  private static String standardInput() {
    try {
      String realPath = describe(Path.of("/dev/stdin")).realPath();
      // Redirection is the one way to count a file whose name is not UTF-8.
      return Locations.isGarbled(realPath) ? Input.STANDARD_INPUT : realPath;
    } catch (IOException _) {
      return Input.STANDARD_INPUT;
    }
  }

  /** As an output, such a path would quietly make a directory named {@code ~} or {@code hdfs:}. */
  private static void refuseIfMeantOtherwise(String path) {
    if (path.startsWith("~/")) {
      throw new JobException(
          Reason.InvalidSpec, path + ": only a shell expands ~, so write the home directory out");
    }
    if (path.startsWith("hdfs:/") || path.startsWith("viewfs:/")) {
      throw new JobException(
          Reason.InvalidSpec,
          path + " lacks slashes: write " + path.replaceFirst(":/", ":///") + ", or name the host");
    }
  }

  /** Links to files keep their own name, because its extension tells the compression. */
  private static Path resolve(Path path) throws IOException {
    Path parent = path.getParent();
    if (parent == null || Files.isDirectory(path)) {
      return path.toRealPath();
    }
    return resolve(parent).resolve(path.getFileName()).normalize();
  }

  private static boolean liesUnderFile(Path path) {
    Path parent = path.getParent();
    return parent != null && (Files.isRegularFile(parent) || liesUnderFile(parent));
  }

  static Path toPath(String path) {
    String plain = path;
    if (path.startsWith("file:/")) {
      plain =
          path.substring(
              path.startsWith("file://localhost/")
                  ? "file://localhost".length()
                  : "file:".length());
    }
    Locations.refuseIfGarbled(plain);
    try {
      return Path.of(plain).toAbsolutePath();
    } catch (InvalidPathException e) {
      throw new JobException(
          Reason.InvalidSpec, "not a usable path: " + path + " (" + e.getReason() + ")", e);
    }
  }
}
