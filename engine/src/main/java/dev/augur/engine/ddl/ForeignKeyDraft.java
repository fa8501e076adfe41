package dev.augur.engine.ddl;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.schema.ForeignKey;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.value.SqlError;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A foreign key that is being defined or changed. */
final class ForeignKeyDraft {
  final List<ColumnReference> columns;
  @Nullable String name;
  TableName parent;
  List<String> parentColumns;
  ForeignKey.Action onDelete = ForeignKey.Action.RESTRICT;
  ForeignKey.Action onUpdate = ForeignKey.Action.RESTRICT;

  ForeignKeyDraft(
      @Nullable String name,
      List<ColumnReference> columns,
      TableName parent,
      List<String> parentColumns) {
    this.name = name;
    this.columns = columns;
    this.parent = parent;
    this.parentColumns = parentColumns;
  }

  ForeignKeyDraft(ForeignKey key, List<ColumnDraft> all) {
    this(
        key.name(),
        key.columns().stream().map(position -> new ColumnReference(all.get(position))).toList(),
        key.parent(),
        key.parentColumns());
    onDelete = key.onDelete();
    onUpdate = key.onUpdate();
  }

  boolean isNamed(@Nullable String other) {
    return name != null && name.equalsIgnoreCase(other);
  }

  /** Takes on a parent's new name and those of its columns, which are keyed in lower case. */
  void follow(TableName before, TableName after, Map<String, String> renamedColumns) {
    if (parent.equals(before)) {
      parent = after;
      parentColumns =
          parentColumns.stream()
              .map(column -> renamedColumns.getOrDefault(column.toLowerCase(Locale.ROOT), column))
              .toList();
    }
  }

  ForeignKey build(TableDraft table) {
    List<Integer> positions = columns.stream().map(column -> column.position(table)).toList();
    if (positions.contains(-1)) {
      throw new SqlError(1828, "Cannot drop a column that is needed in a foreign key constraint");
    }
    return new ForeignKey(
        requireNonNull(name), table.name, positions, parent, parentColumns, onDelete, onUpdate);
  }
}
