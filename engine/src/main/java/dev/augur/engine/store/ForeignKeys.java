package dev.augur.engine.store;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.evaluate.Evaluator;
import dev.augur.engine.evaluate.Row;
import dev.augur.engine.evaluate.RowVisitor;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.ForeignKey;
import dev.augur.engine.store.rows.Cut;
import dev.augur.engine.store.rows.KeyOrder;
import dev.augur.engine.store.rows.Walk;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks foreign keys, with the shared locks that InnoDB takes for that, and cascades. */
final class ForeignKeys {
  /** The server refuses to cascade further. */
  private static final int DEEPEST_CASCADE = 15;

  private final RunningStatement statement;
  private final Evaluator evaluator;
  private final RowWriter writer;

  /** The changes that are under way, outermost first. None of them has been applied yet. */
  private final List<Change> underWay = new ArrayList<>(1);

  /** The key through which the innermost of them cascades, whose new parent is not there yet. */
  private @Nullable ForeignKey cascading;

  ForeignKeys(RunningStatement statement, Evaluator evaluator, RowWriter writer) {
    this.statement = statement;
    this.evaluator = evaluator;
    this.writer = writer;
  }

  void enter(Change change) {
    if (underWay.size() >= DEEPEST_CASCADE) {
      throw new NotModelled("a cascade through " + DEEPEST_CASCADE + " or more levels");
    }
    underWay.add(change);
  }

  void leave() {
    underWay.remove(underWay.size() - 1);
  }

  /**
   * Requires a parent for each foreign key that the index serves.
   *
   * @param checked an earlier version of the row, whose references need no second check
   */
  void checkParents(StoredTable table, KeyOrder index, @Nullable Row checked, Row row) {
    if (!statement.settings.foreignKeyChecks()) {
      return;
    }
    for (Definition.Link link : table.definition().links(state()).toParents()) {
      ForeignKey key = link.key();
      Value[] values = link.childIndex() == index ? project(row, key.columns()) : null;
      if (values == null
          || key.equals(cascading)
          || (checked != null && Arrays.equals(values, project(checked, key.columns())))) {
        continue;
      }
      KeyOrder parentIndex = link.parentIndex();
      if (parentIndex == null) {
        throw Errors.noParent(key);
      }
      Value[] own = key.parent().equals(key.child()) ? project(row, link.parentColumns()) : null;
      boolean isOwnParent = own != null && parentIndex.compare(own, values) == 0;
      if (!isOwnParent
          && search(state().stored(key.parent()), parentIndex, values, found -> false)) {
        throw Errors.noParent(key);
      }
    }
  }

  /** Follows each foreign key that refers to the entry which the change removes from the index. */
  void checkChildren(StoredTable table, KeyOrder index, Change change) {
    if (!statement.settings.foreignKeyChecks()) {
      return;
    }
    Row before = requireNonNull(change.before());
    Row after = change.after();
    for (Definition.Link link : table.definition().links(state()).toChildren()) {
      Value[] values = link.parentIndex() == index ? project(before, link.parentColumns()) : null;
      if (values != null
          && (after == null || !Arrays.equals(values, project(after, link.parentColumns())))) {
        StoredTable child = state().stored(link.key().child());
        search(child, link.childIndex(), values, row -> follow(link, child, row, after));
      }
    }
  }

  /** Returns true if the visitor never stopped the search. */
  private boolean search(StoredTable table, KeyOrder index, Value[] values, RowVisitor visitor) {
    table.requireRows();
    IndexLocks locks = new IndexLocks(statement, table, index);
    Walk walk = locks.walk(Cut.before(values), false);
    while (walk.advance() && index.compare(values, walk.entry()) == 0) {
      Row row = walk.row();
      if (row == null && statement.locksGaps()) {
        locks.lockNextKey(walk.entry(), false);
      } else {
        locks.lockRecord(walk.entry(), false);
      }

      if (row != null && !(index.isClustered() && isLeaving(table, row)) && !visitor.visit(row)) {
        return false;
      }
    }
    if (statement.locksGaps()) {
      locks.lockGap(Cut.after(values), false);
    }
    return true;
  }

  private boolean follow(Definition.Link link, StoredTable table, Row found, @Nullable Row parent) {
    ForeignKey key = link.key();
    ForeignKey.Action action = parent == null ? key.onDelete() : key.onUpdate();
    boolean deletes = parent == null && action == ForeignKey.Action.CASCADE;
    if (action == ForeignKey.Action.RESTRICT || (!deletes && isBeingUpdated(table))) {
      throw Errors.hasChild(key);
    }
    new IndexLocks(statement, table, table.layout().clustered()).lockRecord(found.key(), true);

    // An earlier cascade of this statement may have changed the row.
    Row row = statement.currentRows(table).get(found.key());
    if (row == null || isLeaving(table, row)) {
      return true;
    }
    ForeignKey outer = cascading;
    cascading = key;
    try {
      if (deletes) {
        writer.delete(table, row);
      } else {
        repoint(link, table, row, action == ForeignKey.Action.CASCADE ? parent : null);
      }
    } finally {
      cascading = outer;
    }
    return true;
  }

  /** Makes the child refer to the parent's new values, or to none. */
  private void repoint(Definition.Link link, StoredTable table, Row row, @Nullable Row parent) {
    Value[] values = row.values().clone();
    List<Column> assigned = new ArrayList<>();
    for (int part = 0; part < link.parentColumns().size(); part++) {
      Column column = table.table().columns().get(link.key().columns().get(part));
      Value value = parent == null ? Value.NULL : parent.values()[link.parentColumns().get(part)];
      if (value.isNull() && !column.nullable()) {
        throw Errors.hasChild(link.key());
      }
      values[column.position()] = value;
      assigned.add(column);
    }
    Columns columns = new Columns(evaluator, statement.settings.dialect(), table.definition());
    writer.update(table, row, values, columns.regenerate(row.values(), values, assigned));
  }

  /** InnoDB refuses to cascade an update into a table that the same cascade is updating. */
  private boolean isBeingUpdated(StoredTable table) {
    return underWay.stream()
        .anyMatch(change -> change.table() == table.table() && change.after() != null);
  }

  /** Whether a change that is under way deletes the row, or gives it another key. */
  private boolean isLeaving(StoredTable table, Row row) {
    for (Change change : underWay) {
      Row after = change.after();
      if (change.table() == table.table()
          && change.before() != null
          && Arrays.equals(change.before().key(), row.key())
          && (after == null || !Arrays.equals(after.key(), row.key()))) {
        return true;
      }
    }
    return false;
  }

  /** Null if any of the values is NULL, as such a key refers to nothing. */
  private static Value @Nullable [] project(Row row, List<Integer> positions) {
    Value[] values = new Value[positions.size()];
    for (int part = 0; part < values.length; part++) {
      values[part] = row.values()[positions.get(part)];
      if (values[part].isNull()) {
        return null;
      }
    }
    return values;
  }

  private State state() {
    return statement.store.committed();
  }
}
