package dev.augur.predictor.infer;

import dev.augur.engine.bind.Shape;
import dev.augur.engine.schema.Catalog;
import dev.augur.engine.schema.Column;
import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.sql.Command;
import dev.augur.engine.store.Outcome;
import dev.augur.engine.store.Result;
import dev.augur.predictor.rerun.RecordedRun;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Parents;
import dev.augur.predictor.unit.Unit;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The inferences of one analysis, which learns about each statement shape once. Thread-safe. */
public final class Inference {
  /** Once so many flows are kept, those of short units are cheaper to infer again than to keep. */
  private static final int ALWAYS_KEPT = 10_000;

  private static final int LONG_UNIT = 12;

  private final boolean literal;
  private final List<Unit> units;
  private final GuardedWrite guards;
  private @Nullable Set<TableName> keyCounters;
  private @Nullable SequenceKeys sequenceKeys;
  private final Map<Unit, ValueFlow> flows = new ConcurrentHashMap<>();
  private final Map<Shape, List<LiteralUse>> literalUses = new ConcurrentHashMap<>();
  private final Map<Shape, List<Origin>> origins = new ConcurrentHashMap<>();
  private final Map<Shape, List<JoinPartner.Pair>> joins = new ConcurrentHashMap<>();
  private final Map<Shape, List<FixedList>> lists = new ConcurrentHashMap<>();
  private final Map<Table, Boolean> referredTo = new ConcurrentHashMap<>();
  private final Parents parents = new Parents();

  /** With {@code literal}, statements are sent as recorded and nothing is inferred. */
  public Inference(boolean literal) {
    this(literal, List.of());
  }

  /** The same, knowing from the recording's units which columns ever change. */
  public Inference(boolean literal, List<Unit> units) {
    this.literal = literal;
    this.units = units;
    guards = new GuardedWrite(units);
  }

  public boolean isLiteral() {
    return literal;
  }

  /** This, or what it would be if it were not literal. */
  public Inference notLiteral() {
    return literal ? new Inference(false, units) : this;
  }

  /** Finding them takes a pass over the recording, which is the one that the units are of. */
  synchronized SequenceKeys sequenceKeys(RecordedRun recording) {
    if (sequenceKeys == null) {
      sequenceKeys = new SequenceKeys(recording);
    }
    return sequenceKeys;
  }

  public ValueFlow valueFlow(Unit unit) {
    if (literal) {
      return ValueFlow.NONE;
    }
    ValueFlow known = flows.get(unit);
    if (known != null) {
      return known;
    }
    return unit.steps().size() < LONG_UNIT && flows.size() >= ALWAYS_KEPT
        ? ValueFlow.of(unit, this)
        : flows.computeIfAbsent(unit, unused -> ValueFlow.of(unit, this));
  }

  /** Whether the application would take this outcome of a recorded step for a conflict. */
  public boolean guardMisses(Unit unit, Step step, Outcome outcome) {
    return !literal && (guards.misses(step, outcome) || LostClaim.occurs(unit, step, outcome));
  }

  /**
   * Whether the table only hands out keys, so that its numbers are as arbitrary as generated ones.
   */
  public synchronized boolean isKeyCounter(TableName table) {
    if (keyCounters == null) {
      keyCounters = KeyCounters.of(units, this);
    }
    return keyCounters.contains(table);
  }

  /** Whether the application would stop for want of the row that this recorded step had found. */
  public boolean losesItsRow(Step step, Outcome outcome) {
    return !literal && VanishedRow.occurs(step, outcome);
  }

  /** The values that the unit's step at this position picks for a unique key. */
  public List<PickedValue> pickedValues(Unit unit, int position) {
    return literal || !(unit.steps().get(position).command() instanceof Command.Insert)
        ? List.of()
        : PickedValue.allOf(unit, position, this);
  }

  public List<LiteralUse> literalUses(Step step) {
    if (!(step.command() instanceof Command.Data)) {
      return List.of();
    }
    return literalUses.computeIfAbsent(
        step.bound().shape(), unused -> LiteralUse.allOf(step.command()));
  }

  public List<Origin> origins(Step step) {
    return step.outcome().result() instanceof Result.Rows rows
        ? origins.computeIfAbsent(step.bound().shape(), unused -> Origin.allOf(rows.outputs()))
        : List.of();
  }

  List<JoinPartner.Pair> joinedColumns(Step step) {
    return step.command() instanceof Command.Data data
        ? joins.computeIfAbsent(step.bound().shape(), unused -> JoinPartner.pairsIn(data))
        : List.of();
  }

  List<FixedList> fixedLists(Step step) {
    return step.command() instanceof Command.Data data
        ? lists.computeIfAbsent(step.bound().shape(), unused -> FixedList.allOf(data))
        : List.of();
  }

  /** Whether a column of another table is known to hold this one's keys. */
  boolean isReferredTo(Table table, Catalog catalog) {
    return referredTo.computeIfAbsent(
        table,
        unused ->
            catalog.tables().stream()
                .anyMatch(
                    child ->
                        child != table
                            && child.columns().stream()
                                .anyMatch(column -> parentOf(child, column, catalog) == table)));
  }

  @Nullable Table parentOf(Table child, Column column, Catalog catalog) {
    return parents.of(child, column, catalog);
  }
}
