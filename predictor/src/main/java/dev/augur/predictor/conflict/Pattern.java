package dev.augur.predictor.conflict;

import dev.augur.engine.function.Comparer;
import dev.augur.engine.function.Comparisons;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Index;
import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.sql.Assignment;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Equalities;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.LockMode;
import dev.augur.engine.sql.Query;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.value.Dialect;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** How statements of one shape use one table, whatever their literals. Compared by identity. */
public final class Pattern {
  /** Sets of columns are the bits of a long. Later columns are never taken as fixed. */
  static final int MASKED_COLUMNS = 64;

  final Table table;

  /** Null for a table that is reached only through a foreign key. */
  final @Nullable TableAccess access;

  /** The same for shapes that differ only in the length of a list. */
  final long site;

  final BitSet reads = new BitSet();

  /** The columns that decide which rows it finds. */
  final BitSet filters = new BitSet();

  final BitSet writes = new BitSet();
  final boolean inserts;
  final boolean deletes;

  /** Whether its response or its effect depends on the table's rows, errors aside. */
  final boolean observes;

  final LockMode lockMode;

  /** By column position; leaves out what the statement assigns, as the row then has two values. */
  final Map<Integer, Pin> pins = new TreeMap<>();

  /**
   * Whether it inserts given rows or names one by a unique key, so that the recording shows which.
   */
  final boolean namesRows;

  final List<Integer> kindColumns;

  /** The first of its {@link Families family}. */
  Pattern leader = this;

  boolean crowded;

  /** A column that must equal one of some values. */
  record Pin(List<Expression> candidates, Comparer comparer) {}

  /**
   * The pattern of a table that the statement names.
   *
   * @param triggered whether a trigger runs the statement, so that its rows may differ from those
   *     recorded
   */
  Pattern(Command.Data command, TableAccess access, boolean triggered, long site, Dialect dialect) {
    this.access = access;
    this.site = site;
    table = access.table();
    lockMode = access.lockMode();
    kindColumns = KindOfRow.columnsOf(table);
    access.columns().forEach(column -> reads.set(column.position()));
    Command.Insert insert = access.isTarget() && command instanceof Command.Insert own ? own : null;
    inserts = insert != null;
    deletes =
        access.isTarget()
            && (command instanceof Command.Delete
                || (insert != null && insert.onDuplicate() == Command.Insert.OnDuplicate.REPLACE));
    observes =
        insert == null
            || insert.ignore()
            || insert.onDuplicate() != Command.Insert.OnDuplicate.FAIL;
    addWrites(
        command instanceof Command.Update update
            ? update.assignments()
            : insert == null ? List.of() : insert.updates(),
        access.triggers().setOnUpdate());
    Equalities equalities = access.equalities();
    if (insert == null) {
      addPins(equalities, dialect);
      addFilters(command, access);
    } else {
      table.indexes().stream()
          .filter(Index::unique)
          .forEach(index -> index.columns().forEach(reads::set));
      reads.or(writes);
      filters.or(reads);
    }
    Index key = equalities.uniqueKey();
    namesRows =
        !triggered
            && (insert == null
                ? key != null && pins.keySet().containsAll(key.columns())
                : insert.query() == null && access.triggers().setOnInsert().isEmpty());
  }

  /**
   * The pattern of a table that a foreign key leads to, which the statement checks or cascades to.
   */
  Pattern(Table table, boolean cascades, long site) {
    this.table = table;
    this.site = site;
    access = null;
    lockMode = LockMode.SHARED;
    kindColumns = List.of();
    inserts = false;
    deletes = cascades;
    observes = false;
    namesRows = false;
  }

  private void addWrites(List<Assignment> assignments, List<Column> setByTriggers) {
    setByTriggers.forEach(column -> writes.set(column.position()));
    for (Assignment assignment : assignments) {
      if (assignment.target().access() == access) {
        writes.set(assignment.target().column().position());
      }
    }
    for (Column column : table.columns()) {
      if (!writes.isEmpty() && (column.onUpdateSql() != null || column.generated() != null)) {
        writes.set(column.position());
      }
    }
  }

  private void addPins(Equalities equalities, Dialect dialect) {
    equalities
        .values()
        .forEach(
            (position, candidates) -> {
              Comparer comparer =
                  Comparisons.between(
                      table.columns().get(position).type(), candidates.get(0).type(), dialect);
              if (position < MASKED_COLUMNS
                  && !writes.get(position)
                  && comparer.equatesLikeLeft()) {
                pins.put(position, new Pin(candidates, comparer));
              }
            });
  }

  private void addFilters(Command.Data command, TableAccess own) {
    Query query =
        command instanceof Command.Select select
            ? select.query()
            : command instanceof Command.Update update
                ? update.rows()
                : command instanceof Command.Delete delete ? delete.rows() : null;
    if (command.accesses().size() > 1
        || !(query instanceof Query.Block block)
        || block.limit() != null
        || block.from() != own) {
      filters.or(reads);
      return;
    }
    for (Expression conjunct : block.where()) {
      conjunct.walk(
          part -> {
            if (part instanceof Expression.ColumnRef column) {
              filters.set(column.column().position());
            }
          });
    }
  }

  /** The pattern that stands for it in the screen. */
  public Pattern leader() {
    return leader;
  }

  public TableName tableName() {
    return table.name();
  }

  public boolean isWrite() {
    return inserts || deletes || !writes.isEmpty();
  }

  /** Whether a statement of the other pattern, on the same rows, can change what this one sees. */
  public boolean sees(Pattern writer) {
    return writer.inserts
        || writer.deletes
        || reads.intersects(writer.writes)
        || writes.intersects(writer.writes);
  }
}
