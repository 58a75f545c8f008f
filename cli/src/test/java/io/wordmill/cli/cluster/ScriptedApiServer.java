package io.wordmill.cli.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** Gives set answers over HTTP on loopback. The tests in e2e use a real API server. */
final class ScriptedApiServer implements AutoCloseable {
  private record Answer(int code, String body) {}

  private final HttpServer server;
  private final Map<String, Answer> answers = new ConcurrentHashMap<>();
  private final List<String> requests = new CopyOnWriteArrayList<>();

  ScriptedApiServer() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
    server.createContext("/", this::handle);
    server.start();
  }

  /** A request is a method, or WATCH, and a path. */
  void answer(String request, int code, String body) {
    answers.put(request, new Answer(code, body));
  }

  List<String> requests() {
    return requests;
  }

  /** Its current context has the namespace {@code etl}, and its context {@code other} has none. */
  Path kubeconfig(Path directory) throws IOException {
    return Files.writeString(
        directory.resolve("kubeconfig"),
        """
        apiVersion: v1
        kind: Config
        current-context: test
        clusters: [{name: test, cluster: {server: "http://127.0.0.1:%d"}}]
        users: [{name: test, user: {token: test}}]
        contexts:
          - {name: test, context: {cluster: test, user: test, namespace: etl}}
          - {name: other, context: {cluster: test, user: test}}
        """
            .formatted(server.getAddress().getPort()));
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      String uri = exchange.getRequestURI().toString();
      String method = uri.contains("watch=true") ? "WATCH" : exchange.getRequestMethod();
      requests.add(
          method + " " + uri + " " + new String(exchange.getRequestBody().readAllBytes(), UTF_8));
      // To a WebSocket request that gets a plain 200, the client falls back to watching over HTTP.
      Answer answer =
          answers.getOrDefault(
              method + " " + exchange.getRequestURI().getPath(),
              new Answer(404, "404 page not found"));
      exchange.sendResponseHeaders(answer.code(), 0);
      exchange.getResponseBody().write(answer.body().getBytes(UTF_8));
    }
  }
}
