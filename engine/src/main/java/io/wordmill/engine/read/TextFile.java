package io.wordmill.engine.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.wordmill.engine.plan.FileRange;
import io.wordmill.engine.storage.FileEntry;
import io.wordmill.engine.storage.Storage;
import io.wordmill.spec.CountSpec;
import io.wordmill.spec.Input;
import io.wordmill.spec.JobException;
import io.wordmill.spec.Reason;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.charset.Charset;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;

/** One input file, shared by the readers of its ranges so that its head is looked at once. */
final class TextFile {
  /**
   * The text from the start of a range onwards.
   *
   * @param encoding what is left to decode in {@code text}
   */
  record Opened(InputStream text, StoredText stored, Encoding encoding, boolean isWhole) {
    long lengthInRange() {
      return isWhole ? Long.MAX_VALUE : stored.lengthInRange();
    }
  }

  /** A file up to this size is read in one call, head and all. */
  private static final int SMALL_FILE_BYTES = 8 << 10;

  private final Storage storage;
  private final FileEntry file;
  private final CountSpec spec;
  private final Reading reading;
  private @Nullable Encoding encoding;

  TextFile(Storage storage, FileEntry file, CountSpec spec, Reading reading) {
    this.storage = storage;
    this.file = file;
    this.spec = spec;
    this.reading = reading;
  }

  FileEntry entry() {
    return file;
  }

  /** Returns null where the file cannot be cut, and so its first range reads all of it. */
  @Nullable Opened open(FileRange range, Boundaries boundaries) throws IOException {
    if (range.start() > 0) {
      Encoding known = encoding();
      if (!known.shows(boundaries)) {
        return null;
      }
      StoredText stored = new StoredText(storage, range, reading.memory());
      return new Opened(stored, stored, known, false);
    }
    StoredText stored = new StoredText(storage, range, reading.memory());
    try {
      byte[] head = stored.readNBytes(Math.clamp(file.length(), FileHead.BYTES, SMALL_FILE_BYTES));
      Encoding found = encodingOf(head);
      PushbackInputStream text = new PushbackInputStream(stored, head.length + 1);
      text.unread(head);
      if (found.shows(boundaries)) {
        return new Opened(text, stored, found, false);
      }
      Encoding utf8 = new Encoding(UTF_8, found.onMalformed());
      return new Opened(
          new Transcoder(text, new Decoder(found, reading), stored.start()), stored, utf8, true);
    } catch (IOException | RuntimeException e) {
      stored.close();
      throw e;
    }
  }

  /** Called after reading: a file that is still as planned then was so all along. */
  void checkUnchanged() throws IOException {
    if (file.isPipe()) {
      return;
    }
    try {
      if (storage.isBeingWritten(file.path())) {
        throw changed("is still open for writing");
      }
      FileEntry now = storage.stat(file.path()).orElseThrow(this::gone);
      if (now.length() != file.length() || now.modified() != file.modified()) {
        throw changed("has changed since the job was planned");
      }
    } catch (NoSuchFileException e) {
      throw gone();
    }
  }

  private synchronized Encoding encoding() throws IOException {
    if (encoding == null) {
      try (StoredText stored = new StoredText(storage, FileRange.whole(file), reading.memory())) {
        encoding = encodingOf(stored.readNBytes(FileHead.BYTES));
      }
    }
    return encoding;
  }

  private Encoding encodingOf(byte[] head) {
    return new FileHead(head, file.path())
        .encoding(Charset.forName(spec.get(Input.ENCODING)), spec.get(Input.ON_MALFORMED));
  }

  private JobException gone() {
    return changed("has been removed since the job was planned");
  }

  private JobException changed(String how) {
    return new JobException(
        Reason.InputChanged,
        file.path() + " " + how + ": run the job again once the input is complete");
  }
}
