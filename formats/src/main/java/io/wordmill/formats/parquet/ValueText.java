package io.wordmill.formats.parquet;

import static io.wordmill.formats.parquet.UnreadableFile.damagedUnless;
import static io.wordmill.formats.parquet.UnreadableFile.required;
import static java.time.format.DateTimeFormatter.ISO_LOCAL_DATE_TIME;
import static java.time.format.DateTimeFormatter.ISO_LOCAL_TIME;

import io.wordmill.engine.base.Bytes;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.UUID;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Writes a value that is not a string as people do: in decimal, or in ISO 8601. */
@FunctionalInterface
interface ValueText {
  long MILLIS = 1_000;
  long MICROS = 1_000_000;
  long NANOS = 1_000_000_000;
  long SECONDS_PER_DAY = 86_400;
  long JULIAN_DAY_OF_1970 = 2_440_588;

  /** Bounds the time and the memory that one decimal takes. The widest in use have 76 digits. */
  int MAX_DIGITS = 1_000;

  String of(Value value);

  /** Null for a column whose bytes are its text. */
  static @Nullable ValueText of(Column column) {
    SchemaElement element = column.element();
    LogicalType logical = column.logicalType();
    ConvertedType converted = element.getConverted_type();
    if (logical.isSetDECIMAL() || converted == ConvertedType.DECIMAL) {
      int scale = logical.isSetDECIMAL() ? logical.getDECIMAL().getScale() : element.getScale();
      return value -> decimal(value, column.type(), scale);
    }
    return switch (column.type()) {
      case BOOLEAN -> value -> String.valueOf(value.bytes[value.start] != 0);
      case INT32, INT64 -> ofInteger(column.type(), logical, converted);
      case INT96 -> ValueText::sparkTimestamp;
      case FLOAT -> value -> Float.toString(Float.intBitsToFloat((int) value.asLong()));
      case DOUBLE -> value -> Double.toString(Double.longBitsToDouble(value.asLong()));
      case BYTE_ARRAY -> null;
      case FIXED_LEN_BYTE_ARRAY -> {
        if (logical.isSetUUID() && column.width() == 2 * Long.BYTES) {
          yield ValueText::uuid;
        }
        yield logical.isSetFLOAT16()
            ? value -> Float.toString(Float.float16ToFloat((short) value.asLong()))
            : null;
      }
    };
  }

  private static ValueText ofInteger(
      Type type, LogicalType logical, @Nullable ConvertedType converted) {
    if (logical.isSetTIMESTAMP()) {
      return timestamps(
          perSecond(required(logical.getTIMESTAMP().getUnit())),
          logical.getTIMESTAMP().isIsAdjustedToUTC());
    }
    if (logical.isSetTIME()) {
      return times(perSecond(required(logical.getTIME().getUnit())));
    }
    if (logical.isSetDATE() || converted == ConvertedType.DATE) {
      return value -> LocalDate.ofEpochDay(Bytes.getInt(value.bytes, value.start)).toString();
    }
    ValueText unsigned =
        type == Type.INT32
            ? value -> Integer.toUnsignedString((int) value.asLong())
            : value -> Long.toUnsignedString(value.asLong());
    return switch (converted) {
      case TIMESTAMP_MILLIS -> timestamps(MILLIS, true);
      case TIMESTAMP_MICROS -> timestamps(MICROS, true);
      case TIME_MILLIS -> times(MILLIS);
      case TIME_MICROS -> times(MICROS);
      case UINT_8, UINT_16, UINT_32, UINT_64 -> unsigned;
      case null, default ->
          logical.isSetINTEGER() && !logical.getINTEGER().isIsSigned()
              ? unsigned
              : value -> Long.toString(value.asLong());
    };
  }

  private static long perSecond(TimeUnit unit) {
    return unit.isSetMILLIS() ? MILLIS : unit.isSetMICROS() ? MICROS : NANOS;
  }

  private static ValueText timestamps(long perSecond, boolean isUtc) {
    return value -> dateTime(0, value.asLong(), perSecond) + (isUtc ? "Z" : "");
  }

  private static ValueText times(long perSecond) {
    return value ->
        ISO_LOCAL_TIME.format(LocalTime.MIDNIGHT.plusNanos(value.asLong() * (NANOS / perSecond)));
  }

  /** Nanoseconds of the day, and then a Julian day. */
  private static String sparkTimestamp(Value value) {
    long days = Bytes.getInt(value.bytes, value.start + Long.BYTES) - JULIAN_DAY_OF_1970;
    return dateTime(days, Bytes.getLong(value.bytes, value.start), NANOS);
  }

  private static String dateTime(long days, long ticks, long perSecond) {
    long seconds = days * SECONDS_PER_DAY + Math.floorDiv(ticks, perSecond);
    int nanos = (int) (Math.floorMod(ticks, perSecond) * (NANOS / perSecond));
    return ISO_LOCAL_DATE_TIME.format(LocalDateTime.ofEpochSecond(seconds, nanos, ZoneOffset.UTC));
  }

  private static String uuid(Value value) {
    ByteBuffer bytes = ByteBuffer.wrap(value.bytes, value.start, 2 * Long.BYTES);
    return new UUID(bytes.getLong(), bytes.getLong()).toString();
  }

  private static String decimal(Value value, Type type, int scale) {
    int length = value.end - value.start;
    damagedUnless(
        length > 0 && length <= MAX_DIGITS && scale >= 0 && scale <= MAX_DIGITS,
        "a decimal is invalid");
    BigInteger digits =
        type == Type.INT32 || type == Type.INT64
            ? BigInteger.valueOf(value.asLong())
            : new BigInteger(value.bytes, value.start, length);
    return new BigDecimal(digits, scale).toPlainString();
  }
}
