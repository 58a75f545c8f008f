package io.wordmill.hadoop;

import io.wordmill.engine.storage.Locations;
import io.wordmill.hadoop.config.SiteFiles;
import io.wordmill.hadoop.hdfs.HadoopStorage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the options and the paths on a command line mean to {@code hadoop jar}. */
public final class GenericOptions {
  private static final String DEFAULT_FS = "fs.defaultFS";
  private static final String LOCAL = "local";

  /** Hadoop takes {@code hdfs:/a} for {@code hdfs:///a}. */
  private static final Pattern WITHOUT_AUTHORITY = Pattern.compile("(hdfs|viewfs):(/(?!/).*)");

  private final HadoopAccess access;
  private final Map<String, String> properties;
  private @Nullable String home;

  /** Later ones win: the site's files, each {@code -conf}, {@code -fs}, each {@code -D}. */
  public GenericOptions(
      HadoopAccess access,
      List<Path> confFiles,
      @Nullable String fileSystem,
      Map<String, String> defines) {
    this.access = access;
    Map<String, String> given = new LinkedHashMap<>();
    if (fileSystem != null) {
      given.put(DEFAULT_FS, fileSystem);
    }
    given.putAll(defines);
    List<Path> files = new ArrayList<>(SiteFiles.forJob(access));
    files.addAll(confFiles);
    properties = files.isEmpty() ? given : SiteFiles.flatten(files, given);
  }

  public Map<String, String> properties() {
    return properties;
  }

  /** Puts a path without a scheme on the default file system, a relative one under its home. */
  public String locate(String path) throws IOException {
    if (path.isEmpty() || Locations.isRemote(path) || path.startsWith("file:/")) {
      return path;
    }
    Matcher shortened = WITHOUT_AUTHORITY.matcher(path);
    if (shortened.matches()) {
      return shortened.group(1) + "://" + shortened.group(2);
    }
    String fileSystem = defaultFileSystem();
    if (!Locations.isRemote(fileSystem)) {
      return path.equals("-") ? "./-" : path;
    }
    String root = Locations.child(fileSystem.substring(0, Locations.rootLength(fileSystem)), "");
    if (path.startsWith("/")) {
      return root + path.substring(1);
    }
    if (home == null) {
      home = HadoopStorage.homeDirectory(root, properties, access);
    }
    return Locations.child(home, path);
  }

  /** Hadoop also takes {@code local}, and a bare {@code host:port}. */
  private String defaultFileSystem() {
    String name =
        properties
            .getOrDefault(DEFAULT_FS, properties.getOrDefault("fs.default.name", LOCAL))
            .strip();
    return name.equals(LOCAL) || name.contains("/") ? name : "hdfs://" + name;
  }
}
