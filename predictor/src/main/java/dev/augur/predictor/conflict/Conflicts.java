package dev.augur.predictor.conflict;

import static java.util.Objects.requireNonNull;

import dev.augur.predictor.infer.Inference;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.window.Level;
import dev.augur.trace.IsolationLevel;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The footprints of a trace's units under one isolation level, each made when first needed.
 * Thread-safe.
 */
public final class Conflicts {
  private final List<Unit> units;
  private final Level level;
  private final Inference inference;
  private final Patterns patterns;
  private final boolean dirtyReads;
  private final AtomicReferenceArray<@Nullable UnitFootprint> footprints;

  public Conflicts(List<Unit> units, Level level, Inference inference) {
    this(units, level, inference, new Patterns(units));
  }

  private Conflicts(List<Unit> units, Level level, Inference inference, Patterns patterns) {
    this.units = units;
    this.level = level;
    this.inference = inference;
    this.patterns = patterns;
    footprints = new AtomicReferenceArray<>(units.size());
    dirtyReads =
        units.stream()
            .flatMap(unit -> unit.steps().stream())
            .anyMatch(
                step -> level.inStore(step.call().level()) == IsolationLevel.READ_UNCOMMITTED);
  }

  /** The footprint of a recorded unit, or of a copy of one. */
  public UnitFootprint of(Unit unit) {
    if (unit.number() >= units.size() || units.get(unit.number()) != unit) {
      return new UnitFootprint(unit, this);
    }
    UnitFootprint known = footprints.get(unit.number());
    if (known == null) {
      footprints.compareAndSet(unit.number(), null, new UnitFootprint(unit, this));
    }
    return known != null ? known : requireNonNull(footprints.get(unit.number()));
  }

  public UnitFootprint of(int number) {
    return of(units.get(number));
  }

  /**
   * How many recorded units send statements of the same code sites as these steps of {@code
   * example}.
   */
  public int countUnitsThatSend(Unit example, List<Step> steps) {
    UnitFootprint footprint = of(example);
    List<Touch> wanted =
        steps.stream().flatMap(step -> footprint.touchesOf(step).stream()).toList();
    int count = 0;
    for (int user : wanted.isEmpty() ? List.<Integer>of() : patterns.users(wanted.get(0).pattern)) {
      List<Touch> sent = of(user).touches();
      count +=
          wanted.stream()
                  .allMatch(touch -> sent.stream().anyMatch(other -> other.site() == touch.site()))
              ? 1
              : 0;
    }
    return Math.max(1, count);
  }

  /** The same, for units whose calls carry the level that they are to run at. */
  public Conflicts atRecordedLevels() {
    return level == Level.RECORDED
        ? this
        : new Conflicts(units, Level.RECORDED, inference, patterns);
  }

  public Patterns patterns() {
    return patterns;
  }

  public Level level() {
    return level;
  }

  public Inference inference() {
    return inference;
  }

  boolean hasDirtyReads() {
    return dirtyReads;
  }

  /** Whether any statement of the trace writes what the touch reads. */
  public boolean mayBeChanged(Touch touch) {
    if (touch.observes()) {
      for (Pattern partner : patterns.partners(touch.pattern)) {
        if (touch.pattern.sees(partner)) {
          return true;
        }
      }
    }
    return touch.observes() && !touch.pattern.observes;
  }
}
