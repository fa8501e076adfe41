package dev.augur.predictor.conflict;

import dev.augur.engine.sql.Control;
import dev.augur.engine.sql.LockMode;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All that one unit could touch. */
public final class UnitFootprint {
  final Unit unit;

  /** Its touches of each pattern, in order of first use. */
  final List<List<Touch>> groups;

  /** The named locks and table locks that it takes. */
  final Set<Object> locksTaken;

  /** The position of its first read from a snapshot, or the number of its steps. */
  final int snapshotPosition;

  /** Whether it uses tables in more than one transaction. */
  final boolean spansTransactions;

  private final Conflicts conflicts;
  private final List<Touch> touches = new ArrayList<>();
  private @Nullable Map<Touch, Long> loose;

  UnitFootprint(Unit unit, Conflicts conflicts) {
    this.unit = unit;
    this.conflicts = conflicts;
    Map<Pattern, List<Touch>> byPattern = new LinkedHashMap<>();
    Set<Object> taken = new HashSet<>(0);
    int snapshot = unit.steps().size();
    boolean open = false;
    boolean ended = false;
    boolean several = false;
    for (int position = 0; position < unit.steps().size(); position++) {
      Step step = unit.steps().get(position);
      for (Pattern pattern : conflicts.patterns().of(step)) {
        Touch touch =
            new Touch(
                pattern,
                step,
                position,
                conflicts.level().inStore(step.call().level()),
                open,
                conflicts.patterns().constantColumns(pattern.table));
        touches.add(touch);
        byPattern.computeIfAbsent(pattern, unused -> new ArrayList<>(1)).add(touch);
        snapshot = touch.locks ? snapshot : Math.min(snapshot, position);
        // A table without transactions shows each write at once.
        several |= ended || (!pattern.table.isInnoDb() && touches.size() > 1);
      }
      if (step.command() instanceof Control.Begin begin && begin.consistentSnapshot()) {
        snapshot = Math.min(snapshot, position);
      } else if (step.command() instanceof Control.LockTables
          || (step.footprint().locks() && !step.footprint().touchesTables())) {
        taken.add(step.bound().shape().render(step.call().literals()));
      }
      open = step.leavesOpen();
      ended |= !touches.isEmpty() && (!open || step.outcome().committed());
    }
    groups = List.copyOf(byPattern.values());
    locksTaken = Set.copyOf(taken);
    snapshotPosition = snapshot;
    spansTransactions = several;
  }

  public Unit unit() {
    return unit;
  }

  /** Equal for units that send the same statements, however often and with whatever data. */
  public long kind() {
    long kind = Hashes.mix(locksTaken.size(), spansTransactions ? 1 : 0);
    for (List<Touch> group : groups) {
      Touch first = group.get(0);
      kind = Hashes.mix(Hashes.mix(kind, first.site()), first.level.ordinal());
    }
    return kind;
  }

  public List<Touch> touchesOf(Step step) {
    return touches.stream().filter(touch -> touch.step == step).toList();
  }

  /** In order of their steps. */
  public List<Touch> touches() {
    return touches;
  }

  /**
   * Whether it happens at one instant whatever else runs: it is one statement, reads one snapshot,
   * or locks all that it reads. Every cycle has a unit that does not.
   */
  public boolean isAtomic() {
    if (conflicts.level().isPortable() || spansTransactions) {
      return false;
    }
    boolean allLocked = true;
    boolean oneSnapshot = true;
    boolean oneStatement = true;
    for (Touch touch : touches) {
      allLocked &=
          (touch.locks && touch.locksGaps() && !skipsLockedRows(touch))
              || !conflicts.mayBeChanged(touch);
      oneSnapshot &= !touch.locks && touch.locksGaps();
      oneStatement &= touch.position == touches.get(0).position;
    }
    boolean heldOpen = !touches.isEmpty() && touches.get(0).step.leavesOpen() && unit.writes();
    return (allLocked && !(conflicts.hasDirtyReads() && heldOpen))
        || oneSnapshot
        || (oneStatement && !heldOpen);
  }

  static boolean skipsLockedRows(Touch touch) {
    return touch.pattern.access != null
        && touch.pattern.access.waiting() == LockMode.Waiting.SKIP_LOCKED;
  }

  /**
   * The known columns of a touch whose values the application would recompute after a changed
   * response.
   */
  synchronized long looseColumns(Touch touch) {
    if (loose == null) {
      loose = LooseColumns.of(this, conflicts);
    }
    return loose.getOrDefault(touch, 0L);
  }
}
