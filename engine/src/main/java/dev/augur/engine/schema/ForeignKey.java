package dev.augur.engine.schema;

import java.util.List;

/**
 * A foreign key of the table {@code child}.
 *
 * @param columns their positions in the child
 * @param parentColumns by name, as the parent may not exist yet
 */
public record ForeignKey(
    String name,
    TableName child,
    List<Integer> columns,
    TableName parent,
    List<String> parentColumns,
    Action onDelete,
    Action onUpdate) {
  /** What becomes of child rows. InnoDB treats NO ACTION and SET DEFAULT as RESTRICT. */
  public enum Action {
    RESTRICT,
    CASCADE,
    SET_NULL
  }

  public ForeignKey {
    columns = List.copyOf(columns);
    parentColumns = List.copyOf(parentColumns);
  }
}
