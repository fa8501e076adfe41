package dev.augur.engine.evaluate;

import dev.augur.engine.sql.Plan;
import dev.augur.engine.sql.Relation;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.value.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Runs a plan's nested loops. */
final class Joins {
  private Joins() {}

  /** Calls {@code next} for each combination of rows that meets the block's conditions. */
  static void run(Evaluation run, Plan plan, Next next) {
    if (run.holdAll(plan.preconditions())) {
      if (plan.firstRowSuffices()
          && plan.steps().size() == 1
          && plan.steps().get(0) instanceof Plan.Read read
          && read.source() instanceof TableAccess access) {
        scan(run, access, read, true, next);
      } else {
        loop(run, plan.steps(), 0, next);
      }
    }
  }

  /** Returns false once no more rows are wanted. */
  private static boolean loop(Evaluation run, List<Plan.Step> steps, int at, Next last) {
    if (at == steps.size()) {
      return last.proceed();
    }
    Next next = at + 1 == steps.size() ? last : () -> loop(run, steps, at + 1, last);
    if (steps.get(at) instanceof Plan.Read read) {
      return read.source() instanceof TableAccess access
          ? scan(run, access, read, false, next)
          : readMaterialized(run, read, next);
    }
    return outerJoin(run, (Plan.OuterJoin) steps.get(at), next);
  }

  private static boolean scan(
      Evaluation run, TableAccess access, Plan.Read read, boolean seeksExtreme, Next next) {
    List<KeyRange> ranges = KeyRanges.of(run, access.table(), read);
    if (ranges.isEmpty()) {
      return true;
    }
    Visitor visitor = new Visitor(run, read, next);
    boolean mayOverlap = ranges.size() > 1 && read.index() != null && read.index().hasPrefix();
    run.environment()
        .scan(
            new Scan(run, access, read, ranges, seeksExtreme),
            mayOverlap ? once(visitor) : visitor);
    return visitor.wanted;
  }

  /** Two ranges of whole values may be the same range of an index on their prefixes. */
  private static RowVisitor once(RowVisitor visitor) {
    Set<Row> seen = new HashSet<>();
    return row -> !seen.add(row) || visitor.visit(row);
  }

  private static boolean readMaterialized(Evaluation run, Plan.Read read, Next next) {
    Materialized table =
        read.source() instanceof Relation.Derived derived
            ? Queries.table(run, derived.query())
            : run.workingTable(((Relation.WorkingTable) read.source()).recursion());
    Visitor visitor = new Visitor(run, read, next);
    for (Value[] values : candidates(run, table, read)) {
      Row row = Row.of(values);
      run.setRow(read.source().id(), row);
      if (run.holdAll(read.filters()) && !visitor.visit(row)) {
        return false;
      }
    }
    return true;
  }

  private static List<Value[]> candidates(Evaluation run, Materialized table, Plan.Read read) {
    for (Plan.Lookup lookup : read.lookups()) {
      if (lookup.isSingle()) {
        List<Value> values = KeyRanges.values(run, lookup);
        return values.isEmpty() ? List.of() : table.rows(lookup, values.get(0));
      }
    }
    return table.rows();
  }

  private static boolean outerJoin(Evaluation run, Plan.OuterJoin join, Next next) {
    Next filtered = () -> !run.holdAll(join.filters()) || next.proceed();
    boolean[] matched = {false};
    Next onMatch =
        () -> {
          matched[0] = true;
          return filtered.proceed();
        };
    if (run.holdAll(join.preconditions()) && !loop(run, join.steps(), 0, onMatch)) {
      return false;
    }
    if (matched[0]) {
      return true;
    }
    for (Relation.Source source : join.sources()) {
      run.setRow(source.id(), null);
    }
    return filtered.proceed();
  }

  private static final class Visitor implements RowVisitor {
    private final Evaluation run;
    private final Plan.Read read;
    private final Next next;
    private boolean wanted = true;

    Visitor(Evaluation run, Plan.Read read, Next next) {
      this.run = run;
      this.read = read;
      this.next = next;
    }

    @Override
    public boolean visit(Row row) {
      run.setRow(read.source().id(), row);
      wanted = !run.holdAll(read.residue()) || next.proceed();
      return wanted;
    }
  }
}
