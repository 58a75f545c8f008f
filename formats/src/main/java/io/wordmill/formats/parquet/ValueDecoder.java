package io.wordmill.formats.parquet;

import static io.wordmill.formats.parquet.UnreadableFile.damagedUnless;

import io.wordmill.engine.base.Bytes;
import io.wordmill.spec.Limits;
import java.util.Arrays;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** The values of one data page, in any encoding. */
@FunctionalInterface
interface ValueDecoder {
  void next(Value into);

  static ValueDecoder of(
      Encoding encoding, PageBytes page, Column column, @Nullable Dictionary dictionary) {
    Type type = column.type();
    int width = column.width();
    damagedUnless(suits(encoding, type), "a page's encoding does not suit its column");
    return switch (encoding) {
      case PLAIN -> type == Type.BOOLEAN ? packedBooleans(page) : plain(page, width);
      case PLAIN_DICTIONARY, RLE_DICTIONARY -> {
        if (dictionary == null) {
          throw UnreadableFile.damaged("a dictionary is missing");
        }
        RleDecoder indexes = new RleDecoder(page, page.readByte());
        yield into -> dictionary.get(indexes.next(), into);
      }
      case RLE -> {
        RleDecoder booleans = new RleDecoder(page.split(page.readInt()), 1);
        yield into -> into.setNumber(booleans.next(), 1);
      }
      case DELTA_BINARY_PACKED -> {
        DeltaDecoder numbers = new DeltaDecoder(page);
        yield into -> into.setNumber(numbers.next(), width);
      }
      case DELTA_LENGTH_BYTE_ARRAY -> afterLengths(page);
      case DELTA_BYTE_ARRAY -> new SharedPrefixes(page, width);
      case BYTE_STREAM_SPLIT -> byteStreams(page, width);
      default -> throw UnreadableFile.unsupported("the encoding " + encoding);
    };
  }

  private static boolean suits(Encoding encoding, Type type) {
    return switch (encoding) {
      case RLE -> type == Type.BOOLEAN;
      case DELTA_BINARY_PACKED -> type == Type.INT32 || type == Type.INT64;
      case DELTA_LENGTH_BYTE_ARRAY -> type == Type.BYTE_ARRAY;
      case DELTA_BYTE_ARRAY -> type == Type.BYTE_ARRAY || type == Type.FIXED_LEN_BYTE_ARRAY;
      case BYTE_STREAM_SPLIT -> type != Type.BYTE_ARRAY && type != Type.BOOLEAN;
      case PLAIN_DICTIONARY, RLE_DICTIONARY -> type != Type.BOOLEAN;
      default -> true;
    };
  }

  private static ValueDecoder plain(PageBytes page, int width) {
    return into -> {
      int length = width == Column.ANY_WIDTH ? page.readInt() : width;
      into.set(page.bytes, page.take(length), length);
    };
  }

  private static ValueDecoder packedBooleans(PageBytes page) {
    return new ValueDecoder() {
      // The bits left of the current byte, under a bit that marks their end.
      private int bits = 1;

      @Override
      public void next(Value into) {
        if (bits == 1) {
          bits = page.readByte() | 0x100;
        }
        into.setNumber(bits & 1, 1);
        bits >>>= 1;
      }
    };
  }

  private static ValueDecoder afterLengths(PageBytes page) {
    DeltaDecoder lengths = DeltaDecoder.splitFrom(page);
    return into -> {
      int length = (int) lengths.next();
      into.set(page.bytes, page.take(length), length);
    };
  }

  /** The first bytes of all values, then all second bytes, and so on. */
  private static ValueDecoder byteStreams(PageBytes page, int width) {
    damagedUnless(page.remaining() % width == 0, "a page ends inside a value");
    int count = page.remaining() / width;
    PageBytes firstBytes = page.split(count);
    byte[] value = new byte[(count == 0 ? 0 : width) + Bytes.PADDING];
    return into -> {
      int first = firstBytes.take(1);
      for (int i = 0; i < width; i++) {
        value[i] = page.bytes[first + i * count];
      }
      into.set(value, 0, width);
    };
  }

  /** Each value is a prefix of the one before it, and a suffix. */
  final class SharedPrefixes implements ValueDecoder {
    private final DeltaDecoder prefixes;
    private final ValueDecoder suffixes;
    private final int width;
    private byte[] value = new byte[Bytes.PADDING];
    private int length;

    private SharedPrefixes(PageBytes page, int width) {
      this.prefixes = DeltaDecoder.splitFrom(page);
      this.suffixes = afterLengths(page);
      this.width = width;
    }

    @Override
    public void next(Value into) {
      int prefix = (int) prefixes.next();
      damagedUnless(prefix >= 0 && prefix <= length, "a prefix is longer than its value");
      suffixes.next(into);
      length = prefix + into.end - into.start;
      damagedUnless(width == Column.ANY_WIDTH || length == width, "a value has the wrong length");
      if (length > Limits.LINE_BYTES) {
        throw ColumnReader.cellTooLong();
      }
      if (length + Bytes.PADDING > value.length) {
        value = Arrays.copyOf(value, length + length / 4 + Bytes.PADDING);
      }
      System.arraycopy(into.bytes, into.start, value, prefix, length - prefix);
      into.set(value, 0, length);
    }
  }
}
