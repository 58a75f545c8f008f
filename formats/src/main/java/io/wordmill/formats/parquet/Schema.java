package io.wordmill.formats.parquet;

import static io.wordmill.formats.parquet.UnreadableFile.damagedUnless;
import static io.wordmill.formats.parquet.UnreadableFile.required;
import static java.util.Objects.requireNonNullElse;
import static org.apache.parquet.format.FieldRepetitionType.REPEATED;
import static org.apache.parquet.format.FieldRepetitionType.REQUIRED;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/** Finds the columns in a footer's schema, which is a tree written depth first. */
final class Schema {
  static final int MAX_DEPTH = 100;
  static final int MAX_COLUMNS = 100_000;
  static final int MAX_NAME_CHARS = 4_000_000;

  private final Iterator<SchemaElement> elements;
  private final List<Column> columns = new ArrayList<>();
  private long nameChars;

  private Schema(List<SchemaElement> elements) {
    this.elements = elements.iterator();
  }

  static List<Column> columnsOf(List<SchemaElement> elements) {
    Schema schema = new Schema(elements);
    schema.visitChildren(schema.next(), new Parent(List.of(), 0, 0, List.of()), false);
    damagedUnless(!schema.elements.hasNext(), "its schema is not a tree");
    return List.copyOf(schema.columns);
  }

  private record Parent(
      List<String> path, int depth, int definitionLevel, List<Column.Repeated> lists) {
    Parent child(SchemaElement element, boolean isNamed, int firstColumn) {
      int level = definitionLevel + (element.getRepetition_type() == REQUIRED ? 0 : 1);
      return new Parent(
          isNamed ? plus(path, required(element.getName())) : path,
          depth + 1,
          level,
          element.getRepetition_type() == REPEATED
              ? plus(lists, new Column.Repeated(firstColumn, level))
              : lists);
    }

    private static <T> List<T> plus(List<T> list, T last) {
      return Stream.concat(list.stream(), Stream.of(last)).toList();
    }
  }

  private void visitChildren(SchemaElement group, Parent parent, boolean wrapsElement) {
    if (parent.depth() == MAX_DEPTH) {
      throw UnreadableFile.pastLimit("nesting", MAX_DEPTH + " levels", "flatten its schema");
    }
    boolean isList = isList(group);
    for (int i = 0; i < group.getNum_children(); i++) {
      SchemaElement element = next();
      damagedUnless(element.isSetRepetition_type(), "its schema is incomplete");
      boolean isEntry = element.getRepetition_type() == REPEATED && (isList || isMap(group));
      Parent child = parent.child(element, !isEntry && !wrapsElement, columns.size());
      if (element.getNum_children() > 0) {
        visitChildren(element, child, isEntry && isList && isWrapper(element, group));
      } else if (element.isSetType()) {
        add(element, child);
      }
    }
  }

  private void add(SchemaElement leaf, Parent place) {
    if (columns.size() == MAX_COLUMNS) {
      throw UnreadableFile.pastLimit(
          "columns", String.valueOf(MAX_COLUMNS), "write fewer to a file");
    }
    damagedUnless(
        leaf.getType() != Type.FIXED_LEN_BYTE_ARRAY || leaf.getType_length() > 0,
        "a column has no width");
    // A long name counts once for each column under it, so a small footer could make gigabytes.
    nameChars += place.path().stream().mapToLong(name -> name.length() + 1).sum();
    if (nameChars > MAX_NAME_CHARS) {
      throw UnreadableFile.pastLimit(
          "column names", MAX_NAME_CHARS + " characters in all", "shorten them");
    }
    columns.add(
        new Column(columns.size(), place.path(), leaf, place.definitionLevel(), place.lists()));
  }

  private SchemaElement next() {
    damagedUnless(elements.hasNext(), "its schema is not a tree");
    return elements.next();
  }

  /** In old files, the repeated group of a list may be the element itself: see LogicalTypes.md. */
  private static boolean isWrapper(SchemaElement repeated, SchemaElement list) {
    return repeated.getNum_children() == 1
        && !required(repeated.getName()).equals("array")
        && !required(repeated.getName()).equals(list.getName() + "_tuple");
  }

  /** Nothing is set in the result if the element has none. */
  static LogicalType logicalTypeOf(SchemaElement element) {
    return requireNonNullElse(element.getLogicalType(), new LogicalType());
  }

  private static boolean isList(SchemaElement group) {
    return group.getConverted_type() == ConvertedType.LIST || logicalTypeOf(group).isSetLIST();
  }

  private static boolean isMap(SchemaElement group) {
    return group.getConverted_type() == ConvertedType.MAP
        || group.getConverted_type() == ConvertedType.MAP_KEY_VALUE
        || logicalTypeOf(group).isSetMAP();
  }
}
