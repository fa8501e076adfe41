package dev.augur.predictor.solve.symbolic;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.ForeignKey;
import dev.augur.engine.schema.Index;
import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.sql.Assignment;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.store.Change;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import dev.augur.predictor.solve.program.ProgramStatement;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** Finds the rows of the slice, and their cells, that a statement could depend on. */
final class Relevance {
  private final ProgramStatement statement;
  private final Slice slice;
  private final Function<SliceRow, RowView> views;
  private final SymbolicExpressions expressions;
  private final Map<SliceRow, BitSet> cells = new LinkedHashMap<>();
  private final Set<TableName> parentsVisited = new HashSet<>();

  private Relevance(ProgramStatement statement, Slice slice, Function<SliceRow, RowView> views) {
    this.statement = statement;
    this.slice = slice;
    this.views = views;
    expressions = new SymbolicExpressions(statement);
  }

  static Map<SliceRow, BitSet> of(
      ProgramStatement statement,
      Command.Data command,
      Slice slice,
      Function<SliceRow, RowView> views) {
    Relevance relevance = new Relevance(statement, slice, views);
    for (TableAccess access : command.accesses()) {
      if (!(command instanceof Command.Insert && access.isTarget())) {
        relevance.scan(access, cellsRead(command, access));
      }
    }
    for (TableAccess target : command.targets()) {
      relevance.constraints(command, target);
    }
    return relevance.cells;
  }

  private static BitSet cellsRead(Command.Data command, TableAccess access) {
    Table table = access.table();
    BitSet read = assigned(command, access);
    boolean whole =
        access.isTarget()
            && (hasRowRules(table)
                || (command instanceof Command.Insert insert
                    && insert.onDuplicate() == Command.Insert.OnDuplicate.REPLACE));
    if (whole || read.intersects(keyColumns(table))) {
      read.set(0, table.columns().size());
    }
    access.columns().forEach(column -> read.set(column.position()));
    Index index = access.index();
    if (index != null) {
      index.columns().forEach(read::set);
    }
    return read;
  }

  /** Whether a write computes or checks columns from the rest of the row. */
  static boolean hasRowRules(Table table) {
    return !table.checks().isEmpty()
        || table.columns().stream().anyMatch(column -> column.generated() != null);
  }

  static BitSet assigned(Command.Data command, TableAccess access) {
    List<Assignment> assignments =
        command instanceof Command.Update update
            ? update.assignments()
            : command instanceof Command.Insert insert ? insert.updates() : List.of();
    BitSet assigned = new BitSet();
    for (Assignment assignment : assignments) {
      if (assignment.target().access().equals(access)) {
        assigned.set(assignment.target().column().position());
      }
    }
    return assigned;
  }

  /** The columns of the table's unique and foreign keys. */
  static BitSet keyColumns(Table table) {
    BitSet columns = new BitSet();
    for (Index index : table.indexes()) {
      if (index.unique()) {
        index.columns().forEach(columns::set);
      }
    }
    table.foreignKeys().forEach(key -> key.columns().forEach(columns::set));
    return columns;
  }

  static List<Integer> referenced(Table parent, ForeignKey key) {
    return key.parentColumns().stream()
        .map(name -> requireNonNull(parent.column(name)).position())
        .toList();
  }

  private void scan(TableAccess access, BitSet read) {
    for (SliceRow row : slice.rowsWithKeyFor(statement, access)) {
      // A starting version that matches must be taken out of the way, even if no later one does.
      if (mayMatch(access, views.apply(row)) || mayMatch(access, RowView.constant(row::initial))) {
        add(row, read);
      }
    }
  }

  private boolean mayMatch(TableAccess access, RowView view) {
    int existence = access.table().columns().size();
    if (view.cell(existence).is(SliceRow.PRESENT).isFalse()) {
      return false;
    }
    for (Expression conjunct : access.conjuncts()) {
      try {
        if (expressions.on(access, view).allHold(List.of(conjunct)).isFalse()) {
          return false;
        }
      } catch (Inexpressible undecided) {
        // It may hold, so the other conjuncts decide.
      }
    }
    return true;
  }

  private void constraints(Command.Data command, TableAccess target) {
    Table table = target.table();
    BitSet assigned = assigned(command, target);
    boolean deletes = command instanceof Command.Delete;
    if (command instanceof Command.Insert insert) {
      BitSet read = cellsRead(command, target);
      for (Map<Integer, Value> given : givenValues(insert)) {
        keys(table, given, read, columns -> true);
      }
      deletes = insert.onDuplicate() == Command.Insert.OnDuplicate.REPLACE;
    }
    boolean generates = !assigned.isEmpty() && hasRowRules(table);
    Predicate<List<Integer>> changes =
        columns -> generates || columns.stream().anyMatch(assigned::get);
    keys(table, Map.of(), new BitSet(), changes);
    for (ForeignKey key : slice.catalog().referencing(table.name())) {
      if (deletes || changes.test(referenced(table, key))) {
        children(table, key);
      }
    }
  }

  /** For each row to insert, the columns whose values are known beforehand. */
  private List<Map<Integer, Value>> givenValues(Command.Insert insert) {
    Table table = insert.target().table();
    BitSet keys = keyColumns(table);
    List<Map<Integer, Value>> rows = new ArrayList<>();
    if (insert.onDuplicate() == Command.Insert.OnDuplicate.FAIL && insert.query() == null) {
      // Such an insert writes the same rows, with the same generated keys, whenever it succeeds.
      for (Change change : statement.step().outcome().writes()) {
        Map<Integer, Value> given = new HashMap<>();
        keys.stream().forEach(cell -> given.put(cell, change.row().values()[cell]));
        rows.add(given);
      }
      if (rows.size() == insert.rows().size()) {
        return rows;
      }
    }
    for (List<Expression> row : insert.rows()) {
      Map<Integer, Value> given = new HashMap<>();
      Column generated = table.autoIncrementColumn();
      if (generated != null && !insert.columns().contains(generated)) {
        // Like NULL, a generated key duplicates nothing.
        given.put(generated.position(), Value.NULL);
      }
      for (int at = 0; at < row.size(); at++) {
        Column column = insert.columns().get(at);
        if (row.get(at) instanceof Expression.Literal literal) {
          Dialect lenient = statement.step().settings().dialect().lenient();
          Value value = statement.call().literals().get(literal.slot());
          if (!value.isNull() && !(column.autoIncrement() && value.isFalse())) {
            given.put(column.position(), column.type().assign(value, literal.type(), lenient));
          }
        }
      }
      rows.add(given);
    }
    return rows.isEmpty() ? List.of(Map.of()) : rows;
  }

  /** The rows that a written row could duplicate, or have as parents. */
  private void keys(
      Table table, Map<Integer, Value> given, BitSet read, Predicate<List<Integer>> concerned) {
    for (Index index : table.indexes()) {
      if (index.unique() && concerned.test(index.columns())) {
        matching(
            table, index.columns(), index.columns(), index.hasPrefix() ? Map.of() : given, read);
      }
    }
    for (ForeignKey key : table.foreignKeys()) {
      Table parent = slice.catalog().table(key.parent());
      if (parent != null && concerned.test(key.columns())) {
        matching(parent, referenced(parent, key), key.columns(), given, new BitSet());
      }
    }
  }

  private void matching(
      Table table,
      List<Integer> columns,
      List<Integer> own,
      Map<Integer, Value> given,
      BitSet read) {
    for (SliceRow row : slice.rowsOf(table.name())) {
      boolean possible = true;
      for (int at = 0; possible && at < columns.size(); at++) {
        Value wanted = given.get(own.get(at));
        possible = wanted == null || mayHold(row, columns.get(at), wanted);
      }
      if (possible) {
        BitSet added = add(row, read);
        columns.forEach(added::set);
      }
    }
  }

  private boolean mayHold(SliceRow row, int cell, Value wanted) {
    SqlType type = row.table.columns().get(cell).type();
    if (row.isFixed(cell)) {
      return !wanted.isNull() && type.compare(row.initial(cell), wanted) == 0;
    }
    SliceRow.Candidates candidates = row.candidates(cell, writer -> true);
    for (Value value : candidates.values()) {
      if (!wanted.isNull() && type.compare(value, wanted) == 0) {
        return true;
      }
    }
    return candidates.linear;
  }

  /** The rows that could restrict a change of their parents, or follow it. */
  private void children(Table parent, ForeignKey key) {
    Table child = slice.catalog().table(key.child());
    if (child == null) {
      return;
    }
    cells.forEach(
        (row, read) -> {
          if (row.table.name().equals(parent.name())) {
            referenced(parent, key).forEach(read::set);
          }
        });
    BitSet read = keyColumns(child);
    if (key.onUpdate() == ForeignKey.Action.CASCADE) {
      read.set(0, child.columns().size());
    }
    slice.rowsOf(child.name()).forEach(row -> add(row, read));
    if (parentsVisited.add(child.name())
        && (key.onDelete() != ForeignKey.Action.RESTRICT
            || key.onUpdate() != ForeignKey.Action.RESTRICT)) {
      slice.catalog().referencing(child.name()).forEach(next -> children(child, next));
    }
  }

  private BitSet add(SliceRow row, BitSet read) {
    BitSet all = cells.computeIfAbsent(row, unused -> new BitSet());
    all.or(read);
    all.set(row.existence());
    return all;
  }
}
