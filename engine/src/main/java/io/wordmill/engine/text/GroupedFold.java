package io.wordmill.engine.text;

import io.wordmill.engine.sort.GroupKey;
import java.util.List;

/** Folds the word of a {@link GroupKey}, and leaves its group as it is. */
record GroupedFold(WordFold fold) implements WordFold {
  @Override
  public List<byte[]> rewrite(byte[] key) {
    byte[] group = GroupKey.group(key);
    return fold.rewrite(GroupKey.word(key, key.length)).stream()
        .map(word -> GroupKey.of(group, word))
        .toList();
  }

  @Override
  public boolean isStopWord(byte[] text, int start, int end) {
    return fold.isStopWord(text, GroupKey.wordStart(text, start), end);
  }
}
