package io.wordmill.bench;

import io.wordmill.bench.corpus.Cache;
import io.wordmill.bench.corpus.Corpora;
import io.wordmill.bench.measure.Counts;
import io.wordmill.bench.peer.Hadoop;
import io.wordmill.engine.storage.LocalStorage;
import io.wordmill.spec.Output.Format;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Real text and Hadoop's own counts of it, for the end-to-end tests to compare with. */
@Command(
    name = "reference",
    description = "Prints the path of a corpus, then that of Hadoop's WordCount's output for it.")
final class Reference implements Callable<Integer> {
  enum Text {
    prose,
    linux
  }

  @Parameters(index = "0", description = "${COMPLETION-CANDIDATES}")
  Text text = Text.prose;

  @Parameters(index = "1")
  int reducers;

  @Override
  public Integer call() throws IOException {
    Cache cache = Cache.fromEnvironment();
    Corpora corpora = new Corpora(cache, 1);
    Path input =
        switch (text) {
          case prose -> corpora.prose(Corpora.GIGABYTE);
          case linux -> corpora.linux(Corpora.ALL);
        };
    Path counts =
        cache.get(
            input.getFileName() + "-counted-in-" + reducers,
            directory -> {
              Counts output = new Counts(new LocalStorage(), directory.toString(), Format.Tsv);
              new Hadoop(cache, output, reducers)
                  .running(Hadoop.WORD_COUNT, input.toString(), Files.size(input))
                  .work()
                  .run();
            });
    System.out.println(input);
    System.out.println(counts);
    return 0;
  }
}
