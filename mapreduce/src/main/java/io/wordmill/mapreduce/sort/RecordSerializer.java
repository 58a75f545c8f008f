package io.wordmill.mapreduce.sort;

import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.io.serializer.Serializer;
import org.apache.hadoop.mapred.JobConf;

/** Serializes records into a reused array: the key first, and the value after it. */
final class RecordSerializer<K, V> {
  private final Buffer buffer = new Buffer();
  private final Class<K> keyClass;
  private final Class<V> valueClass;
  private final Serializer<K> keys;
  private final Serializer<V> values;
  private int keyLength;
  private int valueLength;

  @SuppressWarnings("unchecked") // As in Hadoop, only the configuration knows the types.
  RecordSerializer(JobConf job) throws IOException {
    keyClass = (Class<K>) job.getMapOutputKeyClass();
    valueClass = (Class<V>) job.getMapOutputValueClass();
    keys = open(job, keyClass);
    values = open(job, valueClass);
  }

  /** Keeps what the array holds before {@code start}. */
  void serialize(K key, V value, int start) throws IOException {
    if (key.getClass() != keyClass) {
      throw mismatch("key", keyClass, key);
    }
    if (value.getClass() != valueClass) {
      throw mismatch("value", valueClass, value);
    }
    buffer.size = start;
    keys.serialize(key);
    keyLength = buffer.size - start;
    values.serialize(value);
    valueLength = buffer.size - start - keyLength;
  }

  /** Goes on for at least eight bytes after the record, so it can be read in longs. */
  byte[] bytes() {
    return buffer.bytes;
  }

  int keyLength() {
    return keyLength;
  }

  int valueLength() {
    return valueLength;
  }

  private <T> Serializer<T> open(JobConf job, Class<T> type) throws IOException {
    Serializer<T> serializer = new SerializationFactory(job).getSerializer(type);
    if (serializer == null) {
      throw new IOException(
          "cannot serialize the map's output: %s is not a Writable, and nothing in io.serializations accepts it"
              .formatted(type.getName()));
    }
    serializer.open(new UnlockedOutput(buffer));
    return serializer;
  }

  /** In Hadoop's words, which users search for. */
  private static IOException mismatch(String part, Class<?> expected, Object received) {
    return new IOException(
        "Type mismatch in %s from map: expected %s, received %s"
            .formatted(part, expected.getName(), received.getClass().getName()));
  }

  private static final class Buffer extends OutputStream {
    private byte[] bytes = new byte[1024];
    private int size;

    @Override
    public void write(int value) {
      reserve(1);
      bytes[size++] = (byte) value;
    }

    @Override
    public void write(byte[] from, int start, int length) {
      reserve(length);
      System.arraycopy(from, start, bytes, size, length);
      size += length;
    }

    private void reserve(int length) {
      if (length > bytes.length - Long.BYTES - size) {
        bytes = Arrays.copyOf(bytes, Math.addExact(size + size / 2 + Long.BYTES, length));
      }
    }
  }

  /** DataOutputStream would take a lock for each write. */
  @SuppressWarnings("UnsynchronizedOverridesSynchronized")
  private static final class UnlockedOutput extends DataOutputStream {
    private final Buffer buffer;

    UnlockedOutput(Buffer buffer) {
      super(buffer);
      this.buffer = buffer;
    }

    @Override
    public void write(int value) {
      buffer.write(value);
    }

    @Override
    public void write(byte[] from, int start, int length) {
      buffer.write(from, start, length);
    }
  }
}
