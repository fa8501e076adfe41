package dev.augur.engine.sql;

import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Index;
import dev.augur.engine.schema.Table;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One mention of a base table. Expressions refer to it and it refers to them, so it is compared by
 * identity, and the binder and planner complete it before anyone else sees it.
 */
public final class TableAccess implements Relation.Source {
  private final int id;
  private final Table table;
  private final String alias;
  private final List<Index> allowedIndexes;
  private final boolean indexForced;
  private final BitSet used = new BitSet();
  private LockMode lockMode;
  private LockMode.Waiting waiting = LockMode.Waiting.WAIT;
  private boolean target;
  private boolean created;
  private List<Expression> conjuncts = List.of();
  private @Nullable Equalities equalities;
  private @Nullable Index index;
  private TriggerSet triggers = TriggerSet.NONE;

  public TableAccess(
      int id,
      Table table,
      String alias,
      List<Index> allowedIndexes,
      boolean indexForced,
      LockMode lockMode) {
    this.id = id;
    this.table = table;
    this.alias = alias;
    this.allowedIndexes = allowedIndexes;
    this.indexForced = indexForced;
    this.lockMode = lockMode;
  }

  @Override
  public int id() {
    return id;
  }

  public Table table() {
    return table;
  }

  public String alias() {
    return alias;
  }

  public LockMode lockMode() {
    return lockMode;
  }

  public LockMode.Waiting waiting() {
    return waiting;
  }

  /** Whether the statement inserts, updates or deletes through this access. */
  public boolean isTarget() {
    return target;
  }

  /** Whether the statement makes this table, a temporary one, before it fills it. */
  public boolean isCreated() {
    return created;
  }

  /** The indexes that the statement's hints leave to choose from. */
  public List<Index> allowedIndexes() {
    return allowedIndexes;
  }

  public boolean isIndexForced() {
    return indexForced;
  }

  /** The columns whose values the statement reads. A column that is only assigned is not one. */
  public List<Column> columns() {
    return used.stream().mapToObj(table.columns()::get).toList();
  }

  public boolean uses(Column column) {
    return used.get(column.position());
  }

  /**
   * Conditions that a row must meet to matter to the statement, equalities that follow from joins
   * included. They mention only this table, literals and constants, so they can be tested on one
   * row without a store. In a trigger's statement, those that depend on the row that fired it are
   * left out.
   */
  public List<Expression> conjuncts() {
    return conjuncts;
  }

  /** The columns that its conjuncts fix. */
  public Equalities equalities() {
    Equalities known = equalities;
    if (known == null) {
      known = Equalities.of(table, conjuncts);
      equalities = known;
    }
    return known;
  }

  /** The index through which the table is read, or null for a full scan. */
  public @Nullable Index index() {
    return index;
  }

  /** The triggers that the statement's writes through this access fire. */
  public TriggerSet triggers() {
    return triggers;
  }

  /** For the binder. */
  public void use(Column column) {
    used.set(column.position());
  }

  /** For the binder. */
  public void lock(LockMode mode, LockMode.Waiting waiting) {
    this.lockMode = mode;
    this.waiting = waiting;
  }

  /** For the binder. */
  public void makeTarget() {
    target = true;
    lockMode = LockMode.EXCLUSIVE;
  }

  /** For the binder. */
  public void makeCreated() {
    created = true;
  }

  /** For the binder. */
  public void fires(TriggerSet fired) {
    triggers = fired;
  }

  /** For the planner. */
  public void planned(List<Expression> conjuncts, @Nullable Index index) {
    this.conjuncts = List.copyOf(conjuncts);
    this.index = index;
    equalities = null;
  }

  @Override
  public String toString() {
    return alias + "#" + id;
  }
}
