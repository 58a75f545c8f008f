package io.wordmill.bench.peer;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** {@code DuckDbMain OUTPUT_DIRECTORY SQL} */
public final class DuckDbMain {
  private DuckDbMain() {}

  public static void main(String[] arguments) throws IOException, SQLException {
    Files.createDirectory(Path.of(arguments[0]));
    try (Connection database = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = database.createStatement()) {
      statement.execute(arguments[1]);
    }
  }
}
