package io.wordmill.bench.rows;

import static io.wordmill.bench.rows.Workbench.reading;

import io.wordmill.bench.corpus.Corpora;
import io.wordmill.bench.measure.Match;
import io.wordmill.bench.peer.DuckDbQueries;
import io.wordmill.bench.peer.Hadoop;
import io.wordmill.bench.peer.IcuLoop;
import io.wordmill.bench.rows.Target.Speed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The other ways to find words. */
final class TokenizerRows {
  private static final List<Target> TWICE = List.of(new Speed(2, 3));
  private static final String EXAMPLE = "io.wordmill.examples.WordCount";

  static final List<Row> ALL =
      List.of(
          DuckDbRow.of(
              "delimited",
              "Five tab fields, 600 MB",
              TWICE,
              corpora -> corpora.people(600),
              DuckDbQueries::skills,
              "--tokenizer=delimited",
              "--delimiter=\t",
              "--fields=5",
              "--skip-fields=1"),
          DuckDbRow.of(
              "lowercase",
              "Lower-cased tokens, 400 MB of prose",
              TWICE,
              corpora -> corpora.prose(400),
              DuckDbQueries::lowercase,
              "--lowercase"),
          DuckDbRow.of(
              "words",
              "Lower-cased Unicode words, 400 MB of prose",
              TWICE,
              corpora -> corpora.prose(400),
              DuckDbQueries::lowercaseWords,
              "--tokenizer=words",
              "--lowercase"),
          bigrams("bigrams", "1 GB", Corpora.GIGABYTE, TWICE),
          bigrams("bigrams-400", "400 MB", 400, CodecRows.GOAL_ONLY),
          json("json", "1 GB", Corpora.GIGABYTE, TWICE),
          json("json-400", "400 MB", 400, CodecRows.GOAL_ONLY),
          regex("regex-codes", "Error codes", "code=E", "code=(E\\d+)", 1),
          regex("regex-addresses", "IP addresses", "", "\\d+\\.\\d+\\.\\d+\\.\\d+", 0),
          new Row(
              "chinese-words",
              "Chinese words, 60 MB",
              "ICU and a HashMap, one thread",
              List.of(new Speed(1.5, 3)),
              TokenizerRows::chineseWords),
          new Row(
              "mapper",
              "A user's Mapper, 200 MB of prose",
              "The same class on Hadoop",
              List.of(new Speed(5, 5)),
              TokenizerRows::mapper));

  private TokenizerRows() {}

  private static Row bigrams(String name, String size, int megabytes, List<Target> targets) {
    return DuckDbRow.of(
        name,
        "Bigrams, " + size + " of prose",
        targets,
        corpora -> corpora.prose(megabytes),
        input -> DuckDbQueries.bigrams(input, " "),
        "--ngrams=2");
  }

  private static Row json(String name, String size, int megabytes, List<Target> targets) {
    return DuckDbRow.of(
        name,
        "A field of JSON Lines, " + size,
        targets,
        corpora -> corpora.jsonLines(megabytes),
        DuckDbQueries::jsonText,
        "--json-field=text");
  }

  private static Row regex(String name, String what, String literal, String pattern, int group) {
    return DuckDbRow.of(
        name,
        what + " by regex, 600 MB of log",
        List.of(new Speed(1, 3)),
        corpora -> corpora.log(600),
        input -> DuckDbQueries.matches(input, literal, pattern, group),
        "--tokenizer=regex",
        "--pattern=" + pattern);
  }

  private static Match chineseWords(Workbench bench) throws IOException {
    Path input = bench.corpora.chinese(60);
    return new Match(
        bench.wordmill(input, "--tokenizer=words"),
        IcuLoop.counting(input, bench.output),
        reading(input));
  }

  private static Match mapper(Workbench bench) throws IOException {
    Path input = bench.corpora.prose(200);
    return new Match(
        bench.wordmill(
            input,
            "--tokenizer=mapper",
            "--mapper-jar=" + Hadoop.EXAMPLES,
            "--mapper-class=" + EXAMPLE + "$TokenMapper",
            "--partitions=" + Hadoop.CORES),
        new Hadoop(bench.cache, bench.output, Hadoop.CORES)
            .running(EXAMPLE, input.toString(), Files.size(input)),
        reading(input));
  }
}
