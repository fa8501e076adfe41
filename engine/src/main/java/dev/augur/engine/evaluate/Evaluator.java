package dev.augur.engine.evaluate;

import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Output;
import dev.augur.engine.sql.Query;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.value.Value;
import dev.augur.trace.Response;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs one statement, once. Its methods throw {@link SqlError} where the server would fail, and
 * {@link NotModelled} where Augur cannot tell what the server would do.
 *
 * <p>Where SQL leaves the answer open, it is the one that scanning the planned indexes gives, so
 * the same rows and statement always give the same answer.
 */
public final class Evaluator {
  private final Evaluation run;
  private long foundRows;

  public Evaluator(Environment environment, List<Value> literals) {
    this(new Evaluation(environment, literals));
  }

  private Evaluator(Evaluation run) {
    this.run = run;
  }

  /** An evaluator for a statement that a trigger runs within this one. */
  public Evaluator nested(List<Value> literals) {
    return new Evaluator(new Evaluation(run, literals));
  }

  /**
   * An evaluator for expressions over given rows. It throws {@link NotModelled} at anything that
   * needs a store or a session: see {@link Expression#needsStore}.
   */
  public static Evaluator withoutStore(List<Value> literals) {
    return new Evaluator(new NoStore(), literals);
  }

  /** Makes {@code row} the current row of {@code access}. A table without one reads as NULLs. */
  public Evaluator with(TableAccess access, @Nullable Row row) {
    run.setRow(access.id(), row);
    return this;
  }

  /** The expression's value on the current rows. */
  public Value evaluate(Expression expression) {
    return run.evaluate(expression);
  }

  /** The value of one of a table's own rules, such as a default or a check, on a row's values. */
  public Value evaluate(Expression rule, Value[] values) {
    Row current = run.row(0);
    run.setRow(0, Row.of(values));
    Value value = run.evaluate(rule);
    run.setRow(0, current);
    return value;
  }

  /** A limit or an offset, or 0 for none. It is capped, so that the sum of two cannot overflow. */
  public long rowCount(@Nullable Expression count) {
    return Blocks.count(run, count);
  }

  /** Whether the condition is true, rather than false or NULL, on the current rows. */
  public boolean holds(Expression condition) {
    return run.holds(condition);
  }

  /** Whether the row meets {@link TableAccess#conjuncts}. */
  public boolean admits(TableAccess access, Row row) {
    run.setRow(access.id(), row);
    return run.holdAll(access.conjuncts());
  }

  /**
   * The rows of a query.
   *
   * @param preferred is the answer if SQL allows it, even though the scan gives another. Finding
   *     that out may read, and lock, more rows
   */
  public List<Value[]> select(Command.Select select, Response.@Nullable Rows preferred) {
    List<Value[]> rows = new ArrayList<>();
    if (select.query() instanceof Query.Block block) {
      foundRows = Blocks.run(run, block, select.countsFoundRows(), rows::add);
    } else {
      Queries.run(run, select.query(), rows::add);
      foundRows = rows.size();
    }
    if (preferred != null && select.query() instanceof Query.Block block) {
      return Preference.choose(run, block, rows, preferred);
    }
    return rows;
  }

  /** What {@code FOUND_ROWS()} gives after {@link #select}. */
  public long foundRows() {
    return foundRows;
  }

  /**
   * The rows to insert, with a value for each of {@link Command.Insert#columns} and null for {@code
   * DEFAULT}. Rows may be longer than that.
   */
  public List<Value[]> insertedRows(Command.Insert insert) {
    if (insert.query() != null) {
      return Queries.rows(run, insert.query().query());
    }
    List<Value[]> rows = new ArrayList<>(insert.rows().size());
    for (List<Expression> row : insert.rows()) {
      Value[] values = new Value[row.size()];
      for (int at = 0; at < values.length; at++) {
        if (!(row.get(at) instanceof Expression.Default)) {
          values[at] = run.evaluate(row.get(at));
        }
      }
      rows.add(values);
    }
    return rows;
  }

  /**
   * Applies {@code ON DUPLICATE KEY UPDATE} to an existing row.
   *
   * @param given the element of {@link #insertedRows} that met the duplicate
   * @param proposed the whole row that would have been inserted
   */
  public Target onDuplicate(
      Command.Insert insert, Value[] given, Value[] proposed, Row existing, Assigner assigner) {
    if (insert.query() != null) {
      run.setRow(insert.query().id(), Row.of(given));
    }
    run.propose(proposed);
    run.setRow(insert.target().id(), existing);
    return Writes.assign(run, List.of(insert.target()), insert.updates(), assigner).get(0);
  }

  /** Finds every row that the statement matches, each once, and computes its new values. */
  public List<Target> update(Command.Update update, Assigner assigner) {
    List<Target> targets = new ArrayList<>();
    update(update, assigner, targets::add);
    return targets;
  }

  /** Hands over each row as soon as it is found. */
  public void update(Command.Update update, Assigner assigner, Consumer<Target> receiver) {
    Writes.targets(run, update.rows(), update.targets(), update.assignments(), assigner, receiver);
  }

  /** Finds every row that the statement deletes, each once. No column is assigned. */
  public List<Target> delete(Command.Delete delete) {
    List<Target> targets = new ArrayList<>();
    delete(delete, targets::add);
    return targets;
  }

  /** Hands over each row as soon as it is found. */
  public void delete(Command.Delete delete, Consumer<Target> receiver) {
    Writes.targets(
        run, delete.rows(), delete.targets(), List.of(), Writes.NO_ASSIGNMENTS, receiver);
  }

  /** What {@code RETURNING} gives for a row that was inserted or deleted. */
  public Value[] returning(List<Output> outputs, TableAccess target, Row row) {
    run.setRow(target.id(), row);
    return run.project(outputs);
  }
}
