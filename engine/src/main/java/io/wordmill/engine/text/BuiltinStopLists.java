package io.wordmill.engine.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import io.wordmill.spec.Tokenizer;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;

/** The stop lists that ship: Apache Lucene's, which the build unpacks into the engine's jar. */
final class BuiltinStopLists {
  private static final String DIRECTORY = "/stop-lists/org/apache/lucene/analysis/";

  /** The file of each language, by its ISO 639 code. */
  static final SortedMap<String, String> FILES = files();

  private BuiltinStopLists() {}

  /** Takes codes with commas between them. */
  static List<String> read(String codes) throws IOException {
    List<String> words = new ArrayList<>();
    for (String code : codes.split(",", -1)) {
      String file = FILES.get(code.strip().toLowerCase(Locale.ROOT));
      if (file == null) {
        throw new JobException(
            Reason.InvalidSpec,
            Tokenizer.STOP_WORDS
                + " has no built-in list named '"
                + code
                + "': choose from "
                + String.join(", ", FILES.keySet())
                + ", or name a file");
      }
      try (InputStream list =
          requireNonNull(BuiltinStopLists.class.getResourceAsStream(DIRECTORY + file), file)) {
        // Snowball's comments start with |, and Lucene's own with #.
        String text = new String(list.readAllBytes(), UTF_8).replaceAll("[|#].*|\ufeff", "");
        words.addAll(List.of(text.strip().split("\\s+")));
      }
    }
    return words;
  }

  private static SortedMap<String, String> files() {
    SortedMap<String, String> files = new TreeMap<>();
    for (String code :
        "ar bg bn ca ckb el et eu fa gl hi hy id lt lv ne ro sr ta te th tr".split(" ", -1)) {
      files.put(code, code + "/stopwords.txt");
    }
    files.put("cs", "cz/stopwords.txt");
    for (String code : "da de en es fi fr ga hu it nl no pt ru sv".split(" ", -1)) {
      String language = Locale.of(code).getDisplayLanguage(Locale.ENGLISH);
      files.put(code, "snowball/" + language.toLowerCase(Locale.ROOT) + "_stop.txt");
    }
    return files;
  }
}
