package dev.augur.predictor.solve.symbolic;

import dev.augur.engine.schema.Catalog;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.ForeignKey;
import dev.augur.engine.schema.Table;
import dev.augur.engine.sql.Assignment;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Query;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.store.Read;
import dev.augur.engine.store.Result;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.SqlError;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import dev.augur.predictor.solve.logic.Counting;
import dev.augur.predictor.solve.logic.Formula;
import dev.augur.predictor.solve.program.ProgramStatement;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Encodes an UPDATE or DELETE of one table, which no key or rule ties to other rows, row by row.
 */
final class RowwiseWrite {
  private final Inputs inputs;
  private final ProgramStatement statement;
  private final TableAccess access;
  private final Set<Column> listed;
  private final SymbolicExpressions expressions;
  private final Set<Inputs.Cell> observed = new HashSet<>();

  /** Cells that it only compares with their new values, to leave a row that has those as it is. */
  private final Set<Inputs.Cell> compared = new HashSet<>();

  private final Map<SliceRow, Formula> leftAsItIs = new HashMap<>();
  private final List<Formula> counted = new ArrayList<>();
  private final List<Formula> errors = new ArrayList<>();
  private final List<Write> writes = new ArrayList<>();

  private RowwiseWrite(Inputs inputs, TableAccess access, Set<Column> listed) {
    this.inputs = inputs;
    this.access = access;
    this.listed = listed;
    statement = inputs.statement();
    expressions = new SymbolicExpressions(statement);
  }

  /**
   * Encodes the statement.
   *
   * @param listed the columns whose values must be listed rather than linear
   */
  static Meaning of(Inputs inputs, Command.Data command, Set<Column> listed) {
    Query.Block block = blockOf(command, inputs.slice().catalog());
    TableAccess access = command.accesses().get(0);
    if (!(inputs.statement().recorded() instanceof Result.Count)) {
      throw new Inexpressible();
    }
    RowwiseWrite write = new RowwiseWrite(inputs, access, listed);
    Command finder = new Command.Select(block, true, false, command.accesses());
    for (Read read : inputs.probe(finder, List.of(), List.of()).reads()) {
      // The next round encodes it.
      inputs.slice().include(inputs.statement(), access.table(), read.row());
    }
    for (SliceRow row : inputs.cells().keySet()) {
      write.row(row, block, command);
    }
    return Meaning.exact(
            inputs.statement(),
            result ->
                result instanceof Result.Count count
                    ? Counting.exactly(count.affected(), write.counted)
                    : Formula.FALSE,
            Formula.any(write.errors),
            inputs.varying(cell -> write.observed.contains(cell) || write.compared.contains(cell)),
            write.writes)
        .heeding(write::heeds);
  }

  /** In a serial order it is all one whether a row gets its values anew or has them already. */
  private Formula heeds(Write other) {
    for (int cell : other.assignments.keySet()) {
      if (observed.contains(new Inputs.Cell(other.row, cell))) {
        return Formula.TRUE;
      }
    }
    return leftAsItIs.getOrDefault(other.row, Formula.TRUE);
  }

  private static Query.Block blockOf(Command.Data command, Catalog catalog) {
    TableAccess access = command.accesses().get(0);
    Table table = access.table();
    List<ForeignKey> children = catalog.referencing(table.name());
    Query.Block block = null;
    if (command instanceof Command.Delete delete
        && !delete.ignore()
        && delete.returning().isEmpty()
        && children.isEmpty()) {
      block = delete.rows();
    } else if (command instanceof Command.Update update
        && !update.ignore()
        && !Relevance.hasRowRules(table)
        && table.columns().stream().allMatch(column -> column.onUpdateSql() == null)) {
      BitSet keys = Relevance.keyColumns(table);
      children.forEach(key -> Relevance.referenced(table, key).forEach(keys::set));
      block = keys.intersects(Relevance.assigned(update, access)) ? null : update.rows();
    }
    if (block == null
        || !(block.from() instanceof TableAccess)
        || block.limit() != null
        || command.expressions().stream().anyMatch(RowwiseWrite::needsStore)) {
      throw new Inexpressible();
    }
    return block;
  }

  private static boolean needsStore(Expression expression) {
    return expression.needsStore() || expression instanceof Expression.Default;
  }

  private void row(SliceRow row, Query.Block block, Command.Data command) {
    RowView view = inputs.view(row);
    Formula matches = view.exists(row).and(expressions.on(access, view).allHold(block.where()));
    observed.add(new Inputs.Cell(row, row.existence()));
    block.where().forEach(condition -> observe(row, condition, -1));
    if (matches.isFalse()) {
      return;
    }
    Map<Integer, Write.Assigned> assignments = new TreeMap<>();
    Formula changed = Formula.TRUE;
    if (command instanceof Command.Update update) {
      changed = assign(row, matches, update, assignments);
    } else {
      assignments.put(
          row.existence(), new Write.Assigned(matches, SymbolicValue.of(SliceRow.ABSENT)));
    }
    boolean countsMatches = statement.step().settings().foundRows();
    if (!changed.isTrue() && !(countsMatches && inputs.writesMatches())) {
      assignments
          .keySet()
          .forEach(cell -> (countsMatches ? compared : observed).add(new Inputs.Cell(row, cell)));
      leftAsItIs.put(row, matches.and(changed.not()));
    }
    counted.add(countsMatches ? matches : matches.and(changed));
    Formula guard = inputs.writesMatches() ? matches : matches.and(changed);
    writes.add(new Write(statement, row, guard, view, assignments));
  }

  /** Assigns from left to right, as the server does, and returns whether the row changes. */
  private Formula assign(
      SliceRow row, Formula matches, Command.Update update, Map<Integer, Write.Assigned> assigned) {
    RowView before = inputs.view(row);
    RowView current = before;
    for (Assignment assignment : update.assignments()) {
      Column column = assignment.target().column();
      expressions.on(access, current);
      SymbolicValue value = stored(row, column, assignment.value(), matches);
      observe(row, assignment.value(), column.position());
      assigned.put(column.position(), new Write.Assigned(matches, value));
      current = current.with(Map.of(column.position(), new Write.Assigned(Formula.TRUE, value)));
    }
    List<Formula> differences = new ArrayList<>();
    assigned.forEach(
        (cell, value) -> {
          differences.add(SymbolicValue.same(value.value(), before.cell(cell)).not());
        });
    return Formula.any(differences);
  }

  private SymbolicValue stored(
      SliceRow row, Column column, Expression expression, Formula matches) {
    SqlType type = column.type();
    Dialect dialect = statement.step().settings().dialect();
    NumberRange range = listed.contains(column) ? null : inputs.slice().rangeOf(type, dialect);
    SymbolicValue term =
        range == null ? expressions.casesOf(expression) : expressions.numberOf(expression);
    if (!column.nullable() && !term.is(Value.NULL).isFalse()) {
      throw new Inexpressible();
    }
    if (range != null && term instanceof SymbolicValue.Sum number) {
      if (number.scale() > Math.max(0, type.scale())) {
        throw new Inexpressible();
      }
      if (!staysWithin(range, row, column, number)) {
        observed.add(new Inputs.Cell(row, column.position()));
        errors.add(matches.and(range.excludes(number)));
      }
      return number;
    }
    Map<Value, Formula> guards = new LinkedHashMap<>();
    try {
      ((SymbolicValue.Cases) term)
          .guards()
          .forEach(
              (value, guard) ->
                  guards.merge(
                      value.isNull() ? value : type.assign(value, expression.type(), dialect),
                      guard,
                      Formula::or));
    } catch (SqlError error) {
      throw new Inexpressible();
    }
    return SymbolicValue.Cases.of(guards);
  }

  /**
   * Whether no order of the window's writes can take the cell out of range: each is a constant or a
   * step by a constant, and all the steps together are too short.
   */
  private boolean staysWithin(
      NumberRange range, SliceRow row, Column column, SymbolicValue.Sum number) {
    SymbolicValue.Sum step =
        number.plus(inputs.view(row).cell(column.position()).asSum().negated());
    BigDecimal length =
        step.units().isConstant() ? new BigDecimal(step.units().constant(), step.scale()) : null;
    BigDecimal reach =
        inputs.slice().reach(statement, new Inputs.Cell(row, column.position()), length);
    if (reach == null) {
      return false;
    }
    for (Value value : row.candidates(column.position(), writer -> true).values()) {
      if (!value.isNull() && !range.contains(value.toDecimal(), reach)) {
        return false;
      }
    }
    return true;
  }

  private void observe(SliceRow row, Expression expression, int except) {
    for (Expression.ColumnRef column : SymbolicExpressions.columnsOf(expression)) {
      if (column.column().position() != except) {
        observed.add(new Inputs.Cell(row, column.column().position()));
      }
    }
  }
}
