package dev.augur.predictor.conflict;

import dev.augur.engine.schema.TableName;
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
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** All that one unit could touch. */
public final class UnitFootprint {
  /** An index of so few touches would cost more than it saves. */
  private static final int FEW = 16;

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
  private volatile @Nullable Map<Touch, Long> loose;
  private @Nullable Map<TableName, List<List<Touch>>> groupsByTable;
  private @Nullable Map<Step, List<Touch>> touchesByStep;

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
    byPattern.replaceAll((pattern, group) -> List.copyOf(group));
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

  /** What tells it from other units with the same {@link Link#conflict conflicts}. */
  public long code() {
    long code = unit.code().hashCode();
    for (List<Touch> group : groups) {
      code += group.get(0).pattern.crowded ? group.get(0).pattern.site : 0;
    }
    return code;
  }

  /** The leaders of its patterns, in order of first use. */
  public List<Pattern> families() {
    return groups.stream().map(group -> group.get(0).pattern.leader).distinct().toList();
  }

  /** Those of {@link #groups} that are on the table. */
  List<List<Touch>> groupsOn(TableName table) {
    if (groups.size() > FEW) {
      return indexedGroups().getOrDefault(table, List.of());
    }
    List<List<Touch>> found = new ArrayList<>(groups.size());
    for (List<Touch> group : groups) {
      if (group.get(0).pattern.tableName().equals(table)) {
        found.add(group);
      }
    }
    return found;
  }

  private synchronized Map<TableName, List<List<Touch>>> indexedGroups() {
    if (groupsByTable == null) {
      groupsByTable =
          groups.stream().collect(Collectors.groupingBy(group -> group.get(0).pattern.tableName()));
    }
    return groupsByTable;
  }

  public synchronized List<Touch> touchesOf(Step step) {
    if (touches.size() <= FEW) {
      return touches.stream().filter(touch -> touch.step == step).toList();
    }
    if (touchesByStep == null) {
      touchesByStep = touches.stream().collect(Collectors.groupingBy(touch -> touch.step));
    }
    return touchesByStep.getOrDefault(step, List.of());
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
  long looseColumns(Touch touch) {
    Map<Touch, Long> known = loose;
    if (known == null) {
      known = LooseColumns.of(this, conflicts);
      loose = known;
    }
    return known.getOrDefault(touch, 0L);
  }
}
