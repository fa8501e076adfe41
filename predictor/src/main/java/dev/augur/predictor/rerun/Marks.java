package dev.augur.predictor.rerun;

import dev.augur.engine.schema.Catalog;
import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Query;
import dev.augur.engine.sql.TableAccess;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.pcollections.TreePMap;

/**
 * The tables whose rows the store may have wrong. Immutable.
 *
 * <p>A mark does not blind all that follows. A later statement that gives its recorded response has
 * checked the rows that it names by key or lists in full, so it stays modelled, on a stated
 * assumption. One whose response could hide a wrong row (an aggregate, a subquery, a limit) is not.
 */
final class Marks {
  static final Marks NONE = new Marks(TreePMap.empty());
  static final int NOBODY = Integer.MIN_VALUE;

  /**
   * Why a table is in doubt.
   *
   * @param owner the connection whose open transaction alone caused it, or {@link #NOBODY}
   */
  record Mark(TableName table, String cause, int owner) {
    Mark permanent() {
      return new Mark(table, cause, NOBODY);
    }

    String doubt() {
      return "the rows of " + table.name() + " are not all known: " + cause;
    }
  }

  private final TreePMap<TableName, Mark> marks;

  private Marks(TreePMap<TableName, Mark> marks) {
    this.marks = marks;
  }

  Marks with(Collection<TableName> tables, String cause, int owner) {
    TreePMap<TableName, Mark> more = marks;
    for (TableName table : tables) {
      Mark old = more.get(table);
      if (old == null) {
        more = more.plus(table, new Mark(table, cause, owner));
      } else if (old.owner() != owner) {
        more = more.plus(table, old.permanent());
      }
    }
    return new Marks(more);
  }

  /** A rollback also undoes the writes that the store did not follow. */
  Marks afterTransaction(int connection, boolean rolledBack, Catalog catalog) {
    TreePMap<TableName, Mark> rest = marks;
    for (Mark mark : marks.values()) {
      if (mark.owner() == connection) {
        Table table = catalog.table(mark.table());
        boolean undone = rolledBack && table != null && table.isInnoDb();
        rest = undone ? rest.minus(mark.table()) : rest.plus(mark.table(), mark.permanent());
      }
    }
    return rest == marks ? this : new Marks(rest);
  }

  /**
   * The marks after DDL. A table that is now empty or gone is known again; one that still has rows
   * may have got them from any table of the statement, as by a rename.
   *
   * @param keepsRows whether it is a statement, such as ALTER, that keeps rows the store may lack
   */
  Marks afterRedefining(List<TableName> tables, boolean keepsRows, Catalog catalog) {
    Mark mark = first(tables);
    if (mark == null) {
      return this;
    }
    TreePMap<TableName, Mark> rest = marks.minusAll(tables);
    for (TableName table : tables) {
      if (keepsRows && catalog.table(table) != null) {
        rest = rest.plus(table, new Mark(table, mark.cause(), NOBODY));
      }
    }
    return new Marks(rest);
  }

  /** The mark of the first of the tables that has one. */
  @Nullable Mark first(List<TableName> tables) {
    if (marks.isEmpty()) {
      return null;
    }
    return tables.stream().map(marks::get).filter(Objects::nonNull).findFirst().orElse(null);
  }

  /** Whether giving the recorded response shows that the statement met no wrong row. */
  boolean isVouchedFor(Command.Data command) {
    // No response shows what a trigger made of the rows that it met.
    if (!command.triggers().isEmpty()) {
      return false;
    }
    if (command instanceof Command.Insert insert && insert.accesses().size() == 1) {
      return true;
    }
    Query.Block listing = Listings.blockOf(command);
    for (TableAccess access : command.accesses()) {
      boolean listed =
          listing != null && listing.limit() == null && listing.sources().contains(access);
      if (marks.containsKey(access.table().name()) && !listed && !Listings.namesOneRow(access)) {
        return false;
      }
    }
    return true;
  }
}
