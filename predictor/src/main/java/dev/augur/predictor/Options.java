package dev.augur.predictor;

import dev.augur.predictor.unit.UnitOptions;
import dev.augur.predictor.window.Level;
import dev.augur.predictor.window.Mode;
import dev.augur.trace.InputException;
import java.time.Duration;
import java.util.function.Consumer;

/**
 * How to analyse a trace.
 *
 * @param literal whether statements are taken as recorded, without value flow, guarded writes or
 *     twins
 * @param timeout for the whole analysis, after which the result is partial
 * @param unitsPerCycle the most units that one window of a large trace holds
 * @param instancesPerSite how many windows are searched for each combination of conflicting code
 *     sites
 * @param fixes whether to try remedies for each finding
 */
public record Options(
    Level level,
    Mode mode,
    boolean literal,
    boolean twins,
    UnitOptions units,
    Duration timeout,
    int unitsPerCycle,
    int instancesPerSite,
    boolean fixes,
    Engine engine,
    Progress progress) {
  public static final int MOST_UNITS_PER_CYCLE = 8;

  public Options {
    if (unitsPerCycle < 2 || unitsPerCycle > MOST_UNITS_PER_CYCLE) {
      throw new InputException(
          "a cycle has 2 to " + MOST_UNITS_PER_CYCLE + " units, not " + unitsPerCycle);
    }
    if (instancesPerSite < 1) {
      throw new InputException(
          "at least one instance of each site must be searched, not " + instancesPerSite);
    }
    units = units.withLiteral(literal);
  }

  /** Which search runs at InnoDB's levels. A portable level is always solved. */
  public enum Engine {
    /** Explores, and solves what that leaves open in a small trace. */
    AUTOMATIC,
    EXPLORE,
    SOLVE
  }

  /** Hears how far an analysis has come, from any thread. */
  public interface Progress {
    /** {@code total} is 0 for a stage whose length is not known. */
    void reached(String stage, long done, long total);
  }

  public static Options defaults() {
    return new Options(
        Level.RECORDED,
        Mode.RELAXED,
        false,
        true,
        UnitOptions.defaults(),
        Duration.ofMinutes(10),
        3,
        3,
        true,
        Engine.AUTOMATIC,
        (stage, done, total) -> {});
  }

  /** Whether each unit also races a copy of itself. */
  public boolean racesTwins() {
    return twins && !literal;
  }

  public Options withLevel(Level level) {
    return with(draft -> draft.level = level);
  }

  public Options withMode(Mode mode) {
    return with(draft -> draft.mode = mode);
  }

  public Options withLiteral(boolean literal) {
    return with(draft -> draft.literal = literal);
  }

  public Options withTwins(boolean twins) {
    return with(draft -> draft.twins = twins);
  }

  public Options withUnits(UnitOptions units) {
    return with(draft -> draft.units = units);
  }

  public Options withTimeout(Duration timeout) {
    return with(draft -> draft.timeout = timeout);
  }

  public Options withUnitsPerCycle(int unitsPerCycle) {
    return with(draft -> draft.unitsPerCycle = unitsPerCycle);
  }

  public Options withInstancesPerSite(int instancesPerSite) {
    return with(draft -> draft.instancesPerSite = instancesPerSite);
  }

  public Options withFixes(boolean fixes) {
    return with(draft -> draft.fixes = fixes);
  }

  public Options withEngine(Engine engine) {
    return with(draft -> draft.engine = engine);
  }

  public Options withProgress(Progress progress) {
    return with(draft -> draft.progress = progress);
  }

  private Options with(Consumer<Draft> change) {
    Draft draft = new Draft();
    change.accept(draft);
    return new Options(
        draft.level,
        draft.mode,
        draft.literal,
        draft.twins,
        draft.units,
        draft.timeout,
        draft.unitsPerCycle,
        draft.instancesPerSite,
        draft.fixes,
        draft.engine,
        draft.progress);
  }

  /** A copy that can be changed. */
  private final class Draft {
    Level level = level();
    Mode mode = mode();
    boolean literal = literal();
    boolean twins = twins();
    UnitOptions units = units();
    Duration timeout = timeout();
    int unitsPerCycle = unitsPerCycle();
    int instancesPerSite = instancesPerSite();
    boolean fixes = fixes();
    Engine engine = engine();
    Progress progress = progress();
  }
}
