package io.wordmill.engine.text;

import io.wordmill.engine.read.TooLong;
import io.wordmill.spec.Limits;

/** Refuses words past the limit. Only a buffer that long can hold one, so it costs nothing. */
final class LimitedSink implements WordSink {
  private final WordSink sink;
  private String path = "";

  LimitedSink(WordSink sink) {
    this.sink = sink;
  }

  /** Names the file that the next words come from. */
  void readFrom(String path) {
    this.path = path;
  }

  @Override
  public void addAll(byte[] text, int[] bounds, int words) {
    if (text.length > Limits.WORD_BYTES) {
      for (int i = 0; i < words; i++) {
        check(bounds[2 * i], bounds[2 * i + 1]);
      }
    }
    sink.addAll(text, bounds, words);
  }

  @Override
  public void add(byte[] text, int start, int end, long amount) {
    check(start, end);
    sink.add(text, start, end, amount);
  }

  @Override
  public void startRecord() {
    sink.startRecord();
  }

  private void check(int start, int end) {
    if (end - start > Limits.WORD_BYTES) {
      throw TooLong.word("in " + path);
    }
  }
}
