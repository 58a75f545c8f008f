package io.wordmill.devhdfs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Serves an HDFS that anyone may read and write: {@code DevHdfs DIRECTORY HOST PORT [COMMAND...]}.
 * With a command, it runs that with the URI of a directory as its last argument, and exits as it
 * does.
 */
public final class DevHdfs {
  private static final Map<String, String> OPEN_TO_ALL = Map.of("dfs.permissions.enabled", "false");

  private DevHdfs() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path directory = Path.of(arguments[0]);
    int port = Integer.parseInt(arguments[2]);
    List<String> command = new ArrayList<>(List.of(arguments).subList(3, arguments.length));

    // The readiness probe looks for this file: the NameNode's port opens before a DataNode is
    // there.
    Path ready = directory.resolve("ready");
    Files.deleteIfExists(ready);
    HdfsServers servers = HdfsServers.start(directory, arguments[1], port, 1, OPEN_TO_ALL);
    Files.createFile(ready);
    System.out.println("Serving " + servers.uri());
    if (!command.isEmpty()) {
      command.add(servers.uri() + "/scratch");
      System.exit(new ProcessBuilder(command).inheritIO().start().waitFor());
    }
    Thread.currentThread().join();
  }
}
