package dev.augur.engine.ddl;

import dev.augur.engine.schema.Catalog;
import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.TableName;
import java.util.List;

/**
 * What one statement did to the schema.
 *
 * @param effects on tables, in order
 * @param temporary whether it made or dropped a TEMPORARY table by that word, which commits nothing
 */
public record SchemaChange(Catalog catalog, List<Effect> effects, boolean temporary) {
  public SchemaChange {
    effects = List.copyOf(effects);
  }

  /** What became of one table. */
  public sealed interface Effect {}

  /** A new, empty table. A temporary one hides any other of its name from its session. */
  public record Created(Table table) implements Effect {}

  /** A table is gone. */
  public record Dropped(TableName name, boolean temporary) implements Effect {}

  /** A table lost its rows, and its auto-increment counter starts again at 1. */
  public record Truncated(Table table) implements Effect {}

  /**
   * A table kept its rows under a new definition or name.
   *
   * @param sourceColumns for each column after, its position before, or -1 if it is new
   * @param setsAutoIncrement whether the counter becomes that of the new options, if rows allow
   */
  public record Altered(
      Table before, Table after, List<Integer> sourceColumns, boolean setsAutoIncrement)
      implements Effect {
    public Altered {
      sourceColumns = List.copyOf(sourceColumns);
    }
  }

  /** The table exists, but from here on its definition or its rows are not known. */
  public record Lost(TableName name, String reason) implements Effect {}
}
