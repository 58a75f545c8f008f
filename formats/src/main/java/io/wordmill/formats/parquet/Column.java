package io.wordmill.formats.parquet;

import static io.wordmill.formats.parquet.UnreadableFile.required;

import java.util.List;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/**
 * A leaf of a file's schema.
 *
 * @param path its names from the root, without those that only wrap a list or a map
 * @param definitionLevel the level of a value that is not null
 * @param lists those around it, outermost first
 */
record Column(
    int index,
    List<String> path,
    SchemaElement element,
    int definitionLevel,
    List<Repeated> lists) {
  static final int ANY_WIDTH = -1;

  /**
   * A list in the schema.
   *
   * @param firstColumn tells it from other lists at its depth
   * @param definitionLevel the level at which it has an element
   */
  record Repeated(int firstColumn, int definitionLevel) {}

  int repetitionLevel() {
    return lists.size();
  }

  /** How many lists are around both columns. */
  int sharedLists(Column other) {
    return (int) lists.stream().filter(other.lists::contains).count();
  }

  /** Whether an entry at this level is an empty list, and not a null. */
  boolean isEmptyList(int level) {
    for (Repeated list : lists) {
      if (list.definitionLevel() == level + 1) {
        return true;
      }
    }
    return false;
  }

  String name() {
    return String.join(".", path);
  }

  Type type() {
    return required(element.getType());
  }

  LogicalType logicalType() {
    return Schema.logicalTypeOf(element);
  }

  /** The bytes of each value. */
  int width() {
    return switch (type()) {
      case BOOLEAN -> 1;
      case INT32, FLOAT -> Integer.BYTES;
      case INT64, DOUBLE -> Long.BYTES;
      case INT96 -> Long.BYTES + Integer.BYTES;
      case FIXED_LEN_BYTE_ARRAY -> element.getType_length();
      case BYTE_ARRAY -> ANY_WIDTH;
    };
  }
}
