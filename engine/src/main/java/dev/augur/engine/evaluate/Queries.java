package dev.augur.engine.evaluate;

import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Output;
import dev.augur.engine.sql.Query;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Runs any kind of query. */
final class Queries {
  /** The default of both servers. Past it one fails and the other cuts the result short. */
  private static final int MOST_ROUNDS = 1000;

  private static final int MOST_RECURSIVE_ROWS = 1_000_000;

  private Queries() {}

  /** Gives each row to the sink until it returns false. */
  static void run(Evaluation run, Query query, Predicate<Value[]> sink) {
    if (query instanceof Query.Block block) {
      Blocks.run(run, block, false, sink);
      return;
    }
    List<Value[]> rows =
        query instanceof Query.Recursive recursive
            ? recurse(run, recursive)
            : combine(run, (Query.SetOperation) query);
    for (Value[] row : rows) {
      if (!sink.test(row)) {
        return;
      }
    }
  }

  static List<Value[]> rows(Evaluation run, Query query) {
    return firstRows(run, query, Integer.MAX_VALUE);
  }

  static Materialized table(Evaluation run, Query query) {
    return table(run, query, Integer.MAX_VALUE);
  }

  /** The first rows, which are computed only once unless the query is correlated. */
  static Materialized table(Evaluation run, Query query, int most) {
    Supplier<Materialized> compute = () -> new Materialized(firstRows(run, query, most));
    return query.isCorrelated() ? compute.get() : run.once(query, Materialized.class, compute);
  }

  private static List<Value[]> firstRows(Evaluation run, Query query, int most) {
    List<Value[]> rows = new ArrayList<>();
    run(run, query, row -> rows.add(row) && rows.size() < most);
    return rows;
  }

  private static List<Value[]> combine(Evaluation run, Query.SetOperation operation) {
    List<Output> outputs = operation.outputs();
    List<Value[]> rows = new ArrayList<>();
    for (int at = 0; at < operation.operands().size(); at++) {
      List<Value[]> next = converted(run, operation.operands().get(at), at, outputs);
      if (at == 0 || operation.operator() == Query.SetOperation.Operator.UNION) {
        rows.addAll(next);
      } else {
        rows = compareWith(operation, rows, next);
      }
    }
    return operation.distinct() ? unseen(outputs, rows, new HashSet<>()) : rows;
  }

  /** With ALL, each row on the right matches only one on the left. */
  private static List<Value[]> compareWith(
      Query.SetOperation operation, List<Value[]> left, List<Value[]> right) {
    Map<List<Object>, Integer> counts = new HashMap<>();
    right.forEach(row -> counts.merge(Keys.ofRow(operation.outputs(), row), 1, Integer::sum));
    boolean keepsMatches = operation.operator() == Query.SetOperation.Operator.INTERSECT;
    List<Value[]> kept = new ArrayList<>();
    for (Value[] row : left) {
      List<Object> key = Keys.ofRow(operation.outputs(), row);
      boolean matches =
          operation.distinct() ? counts.containsKey(key) : counts.merge(key, -1, Integer::sum) >= 0;
      if (matches == keepsMatches) {
        kept.add(row);
      }
    }
    return kept;
  }

  private static List<Value[]> recurse(Evaluation run, Query.Recursive query) {
    List<Value[]> all = new ArrayList<>();
    Set<List<Object>> seen = new HashSet<>();
    List<Value[]> added = converted(run, query.anchor(), 0, query.outputs());
    for (int round = 0; ; round++) {
      added = query.distinct() ? unseen(query.outputs(), added, seen) : added;
      all.addAll(added);
      if (added.isEmpty()) {
        return all;
      }
      if (round >= MOST_ROUNDS || all.size() > MOST_RECURSIVE_ROWS) {
        throw new NotModelled("a recursive query of over 1,000 rounds or 1,000,000 rows");
      }
      run.setWorkingTable(query.id(), new Materialized(added));
      added = converted(run, query.step(), 1, query.outputs());
    }
  }

  private static List<Value[]> converted(
      Evaluation run, Query query, int operand, List<Output> outputs) {
    List<Value[]> rows = new ArrayList<>();
    for (Value[] row : rows(run, query)) {
      Value[] converted = new Value[row.length];
      for (int at = 0; at < row.length; at++) {
        Expression.Combined column = (Expression.Combined) outputs.get(at).expression();
        converted[at] = column.conversions().get(operand).apply(row[at]);
      }
      rows.add(converted);
    }
    return rows;
  }

  private static List<Value[]> unseen(
      List<Output> outputs, List<Value[]> rows, Set<List<Object>> seen) {
    List<Value[]> unseen = new ArrayList<>();
    for (Value[] row : rows) {
      if (seen.add(Keys.ofRow(outputs, row))) {
        unseen.add(row);
      }
    }
    return unseen;
  }
}
