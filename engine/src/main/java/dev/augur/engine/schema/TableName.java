package dev.augur.engine.schema;

import dev.augur.trace.text.Quoting;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The name of a table, view or stored program. {@link Catalog#name} makes one in the right case.
 */
public record TableName(String database, String name) implements Comparable<TableName> {
  @Override
  public int compareTo(TableName other) {
    int order = name.compareTo(other.name);
    return order != 0 ? order : database.compareTo(other.database);
  }

  // Every statement looks its tables up, and the generated methods are slow until fully compiled.
  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof TableName that
            && name.equals(that.name)
            && database.equals(that.database));
  }

  @Override
  public int hashCode() {
    return 31 * database.hashCode() + name.hashCode();
  }

  /** One of the two lists themselves, if that will do. Neither has a name twice. */
  public static List<TableName> union(List<TableName> some, List<TableName> more) {
    if (some.isEmpty()) {
      return more;
    }
    List<TableName> all = some;
    for (TableName table : more) {
      if (!some.contains(table)) {
        all = all == some ? new ArrayList<>(some) : all;
        all.add(table);
      }
    }
    return all;
  }

  public String sql() {
    return Quoting.name(database) + "." + Quoting.name(name);
  }

  @Override
  public String toString() {
    return database + "." + name;
  }
}
