package dev.augur.engine.evaluate;

import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Index;
import dev.augur.engine.sql.Plan;
import dev.augur.engine.sql.TableAccess;
import dev.augur.engine.value.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One pass over part of a table. A join makes one for each row of the tables before this one. */
public final class Scan {
  /** The column at {@code position} holds one of {@code values}, as its type compares them. */
  public record Equality(int position, List<Value> values) {}

  private final Evaluation run;
  private final TableAccess access;
  private final Plan.Read step;
  private final List<KeyRange> ranges;
  private final boolean seeksExtreme;

  Scan(
      Evaluation run,
      TableAccess access,
      Plan.Read step,
      List<KeyRange> ranges,
      boolean seeksExtreme) {
    this.seeksExtreme = seeksExtreme;
    this.run = run;
    this.access = access;
    this.step = step;
    this.ranges = ranges;
  }

  public TableAccess access() {
    return access;
  }

  /** Null for a full scan, in clustered order. */
  public @Nullable Index index() {
    return step.index();
  }

  /**
   * At least one, disjoint and in the order of the index. A full scan has just {@link
   * KeyRange#ALL}.
   */
  public List<KeyRange> ranges() {
    return ranges;
  }

  /** Whether it looks up a MIN or MAX, which the server does by one step into the index. */
  public boolean seeksExtreme() {
    return seeksExtreme;
  }

  /** Whether the index's entries hold every column that the statement reads. */
  public boolean isCovered() {
    for (Column column : access.table().columns()) {
      if (access.uses(column) && !access.table().entryHolds(index(), column.position())) {
        return false;
      }
    }
    return true;
  }

  /** Whether it reads the index backwards. */
  public boolean descending() {
    return step.descending();
  }

  /**
   * What else every matching row satisfies, on columns that the ranges leave free. A store may use
   * them to skip rows, as long as it keeps the order. They are computed on each call.
   */
  public List<Equality> equalities() {
    List<Equality> equalities = new ArrayList<>(step.lookups().size());
    for (Plan.Lookup lookup : step.lookups()) {
      equalities.add(new Equality(lookup.position(), KeyRanges.values(run, lookup)));
    }
    return equalities;
  }

  /**
   * Whether the row meets the conjuncts that this table decides, given the current rows of the
   * tables before it. It runs no subquery and has no side effect.
   */
  public boolean matches(Row row) {
    run.setRow(access.id(), row);
    return run.holdAll(step.filters());
  }

  /** Whether the row meets as much of what {@link #matches} tests as its index entry can show. */
  public boolean matchesEntry(Row row) {
    run.setRow(access.id(), row);
    return run.holdAll(step.entryFilters());
  }

  /**
   * Whether a row that {@link #matches} also meets the conjuncts with subqueries, which this runs.
   * The visitor runs them again, so a store asks only where the answer decides a lock.
   */
  public boolean meetsResidue(Row row) {
    run.setRow(access.id(), row);
    return run.holdAll(step.residue());
  }
}
