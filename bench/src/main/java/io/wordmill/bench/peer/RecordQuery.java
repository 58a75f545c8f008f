package io.wordmill.bench.peer;

/**
 * One kind of work on records, in each peer's fastest known form. A query may know what Wordmill
 * does not, such as which separators its corpus holds: the comparison of outputs keeps it honest.
 *
 * @param sql for DuckDB, with {@code $source} for the input's path
 * @param frame for Polars
 */
public record RecordQuery(String sql, String frame) {
  private static final String SQL_WORDS = "string_split(replace(text, chr(10), ' '), ' ')";
  private static final String SQL_JSON =
      "read_ndjson($source, columns = {lang: 'VARCHAR', text: 'VARCHAR'})";
  private static final String SQL_LINES =
      """
      read_csv($source, columns = {line: 'VARCHAR'}, delim = chr(1), quote = '', escape = '',
        header = false, auto_detect = false, strict_mode = false)""";

  private static final String POLARS_WORDS =
      "pl.col('text').str.replace_all('\\n', ' ', literal=True).str.split(' ')";
  private static final String POLARS_JSON =
      "pl.scan_ndjson(source, schema={'lang': pl.String, 'text': pl.String})";

  public static final RecordQuery PARQUET =
      words("read_parquet($source)", "pl.scan_parquet(source)");

  public static final RecordQuery CSV =
      words(
          """
          read_csv($source, columns = {id: 'VARCHAR', lang: 'VARCHAR', text: 'VARCHAR'},
            delim = ',', quote = '"', escape = '"', header = true, auto_detect = false)""",
          "pl.scan_csv(source, infer_schema=False)");

  public static final RecordQuery GROUPS =
      new RecordQuery(
          """
          SELECT lang, word, count(*) FROM (
            SELECT lang, unnest(string_split(ltrim(line, ' '), ' ')) AS word FROM (
              SELECT lang, unnest(string_split(text, chr(10))) AS line FROM %s))
          WHERE word <> '' GROUP BY ALL"""
              .formatted(SQL_JSON),
          "%s.select('lang', word=%s).explode('word').filter(pl.col('word') != '').group_by('lang', 'word').len()"
              .formatted(POLARS_JSON, POLARS_WORDS));

  public static final RecordQuery DOCUMENT_FREQUENCY =
      new RecordQuery(
          """
          SELECT word, count(*) FROM (SELECT unnest(list_distinct(%s)) AS word FROM %s)
          WHERE word <> '' GROUP BY word"""
              .formatted(SQL_WORDS, SQL_JSON),
          countInPolars(POLARS_JSON, POLARS_WORDS + ".list.unique()"));

  /** The client of {@code SeededLines.logEntry}, which has six or seven columns. */
  public static final RecordQuery LOG_COLUMN =
      new RecordQuery(
          "SELECT split_part(line, ' ', 3), count(*) FROM %s GROUP BY 1".formatted(SQL_LINES),
          """
          pl.scan_csv(source, separator=' ', has_header=False, quote_char=None, infer_schema=False,
              truncate_ragged_lines=True).group_by(pl.nth(2)).len()""");

  public static final RecordQuery WHOLE_LINES =
      new RecordQuery(
          "SELECT coalesce(line, ''), count(*) FROM %s GROUP BY 1".formatted(SQL_LINES),
          "pl.scan_lines(source).group_by('line').len()");

  private static RecordQuery words(String table, String scan) {
    return new RecordQuery(
        DuckDbQueries.spacedLinesOf("text", table), countInPolars(scan, POLARS_WORDS));
  }

  private static String countInPolars(String scan, String words) {
    return "%s.select(word=%s).explode('word').filter(pl.col('word') != '').group_by('word').len()"
        .formatted(scan, words);
  }
}
