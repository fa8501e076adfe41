package dev.augur.engine.schema;

import dev.augur.engine.value.SqlType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A column. Its expressions are SQL text, for the binder to read.
 *
 * @param position from 0
 * @param defaultSql null if it has no DEFAULT clause, so that it defaults to NULL if it may
 * @param invisible whether {@code SELECT *} and an INSERT without a column list leave it out
 */
public record Column(
    String name,
    int position,
    SqlType type,
    boolean nullable,
    @Nullable String defaultSql,
    @Nullable String onUpdateSql,
    @Nullable Generated generated,
    boolean autoIncrement,
    boolean invisible) {
  /** The expression that computes a column from the others of its row. */
  public record Generated(String sql, boolean stored) {}

  public @Nullable String generatedSql() {
    return generated == null ? null : generated.sql();
  }

  // Written out, as columns are compared all the time and mostly differ in their position.
  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof Column that
            && position == that.position
            && name.equals(that.name)
            && type.equals(that.type)
            && nullable == that.nullable
            && Objects.equals(defaultSql, that.defaultSql)
            && Objects.equals(onUpdateSql, that.onUpdateSql)
            && Objects.equals(generated, that.generated)
            && autoIncrement == that.autoIncrement
            && invisible == that.invisible);
  }

  @Override
  public int hashCode() {
    return 31 * name.hashCode() + position;
  }

  @Override
  public String toString() {
    return name;
  }
}
