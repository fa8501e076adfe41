package dev.augur.engine.sql;

import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.value.NotModelled;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a statement asks for, with its literals lifted into slots. */
public sealed interface Command
    permits Command.Data, Command.SchemaStatement, Command.Unmodelled, Control {
  /** Every mention of a base table, subqueries and views included, in order of their ids. */
  default List<TableAccess> accesses() {
    return List.of();
  }

  /** The triggers that it fires. Their tables are not among its {@link #accesses}. */
  default TriggerSet triggers() {
    return TriggerSet.NONE;
  }

  /** A statement that the evaluator runs. */
  sealed interface Data extends Command {
    /** The expressions and queries' expressions at the statement's top level. */
    List<Expression> expressions();

    /** The accesses whose rows the statement writes. */
    List<TableAccess> targets();

    /** A write with several targets is not modelled if it fires any. */
    @Override
    default TriggerSet triggers() {
      List<TableAccess> targets = targets();
      return targets.isEmpty() ? TriggerSet.NONE : targets.get(0).triggers();
    }

    /** Itself, and then what its triggers may run. */
    default List<Data> withTriggered() {
      List<Data> all = new ArrayList<>(List.of(this));
      all.addAll(triggers().statements());
      return all;
    }
  }

  /**
   * A query. {@code DO} and {@code SELECT ... INTO @name} are queries that return no rows.
   *
   * @param returnsRows if false, the response is a count: the number of rows that the evaluator
   *     gives
   * @param countsFoundRows {@code SQL_CALC_FOUND_ROWS}
   */
  record Select(
      Query query, boolean returnsRows, boolean countsFoundRows, List<TableAccess> accesses)
      implements Data {
    public List<Output> outputs() {
      return query.outputs();
    }

    @Override
    public List<Expression> expressions() {
      return query.expressions();
    }

    @Override
    public List<TableAccess> targets() {
      return List.of();
    }
  }

  /**
   * {@code INSERT} or {@code REPLACE}.
   *
   * @param columns the columns that are given values
   * @param rows one expression for each of {@code columns}; empty if there is a {@code query}
   * @param query whose first outputs are the values of {@code columns}. Any others are what {@code
   *     updates} reads from it
   * @param updates the assignments of {@code ON DUPLICATE KEY UPDATE}
   * @param returning empty without {@code RETURNING}
   */
  record Insert(
      TableAccess target,
      List<Column> columns,
      List<List<Expression>> rows,
      Relation.@Nullable Derived query,
      OnDuplicate onDuplicate,
      boolean ignore,
      List<Assignment> updates,
      List<Output> returning,
      List<TableAccess> accesses)
      implements Data {
    /** What a row with a duplicate key does. */
    public enum OnDuplicate {
      FAIL,
      REPLACE,
      UPDATE
    }

    @Override
    public List<Expression> expressions() {
      List<Expression> all = new ArrayList<>();
      rows.forEach(all::addAll);
      if (query != null) {
        all.addAll(query.query().expressions());
      }
      updates.forEach(update -> all.add(update.value()));
      returning.forEach(output -> all.add(output.expression()));
      return all;
    }

    @Override
    public List<TableAccess> targets() {
      return List.of(target);
    }
  }

  /**
   * {@code UPDATE}, of one table or several.
   *
   * @param rows finds the rows to change, and has no outputs
   */
  record Update(
      Query.Block rows,
      List<TableAccess> targets,
      List<Assignment> assignments,
      boolean ignore,
      List<TableAccess> accesses)
      implements Data {
    @Override
    public List<Expression> expressions() {
      List<Expression> all = new ArrayList<>(rows.expressions());
      assignments.forEach(assignment -> all.add(assignment.value()));
      return all;
    }
  }

  /**
   * {@code DELETE}, from one table or several.
   *
   * @param rows finds the rows to delete, and has no outputs
   * @param returning empty without {@code RETURNING}
   */
  record Delete(
      Query.Block rows,
      List<TableAccess> targets,
      boolean ignore,
      List<Output> returning,
      List<TableAccess> accesses)
      implements Data {
    @Override
    public List<Expression> expressions() {
      List<Expression> all = new ArrayList<>(rows.expressions());
      returning.forEach(output -> all.add(output.expression()));
      return all;
    }
  }

  /** {@code CREATE}, {@code ALTER}, {@code DROP}, {@code RENAME} or {@code TRUNCATE}, as sent. */
  record SchemaStatement(String sql, @Nullable String database) implements Command {}

  /**
   * A statement that cannot be run on the store.
   *
   * @param reads the tables that it may read, which include {@code writes}
   * @param writes the tables that it may write, leaving out what foreign keys cascade to
   * @param touchesAny whether it may read and write any table, as a stored program may
   * @param usesNamedLocks whether it may take or release one
   * @param bug whether Augur itself failed on it, as the reason tells
   */
  record Unmodelled(
      String reason,
      List<TableName> reads,
      List<TableName> writes,
      boolean touchesAny,
      boolean usesNamedLocks,
      boolean bug)
      implements Command {
    /** Why it is not run, for a user. */
    public String explanation() {
      return bug
          ? "a bug in Augur stopped it here; please report it: " + reason
          : NotModelled.explanation(reason);
    }

    /** Whether it touches no table of the trace, as a query of {@code information_schema} does. */
    public boolean isHarmless() {
      return reads.isEmpty() && !touchesAny && !usesNamedLocks;
    }
  }
}
