package dev.augur.predictor.fix;

import dev.augur.engine.value.NotModelled;
import dev.augur.predictor.conflict.Conflicts;
import dev.augur.predictor.explain.Race;
import dev.augur.predictor.explain.RaceFinder;
import dev.augur.predictor.explore.Explorer;
import dev.augur.predictor.infer.Twins;
import dev.augur.predictor.rerun.RecordedRun;
import dev.augur.predictor.result.Advice;
import dev.augur.predictor.result.Fix;
import dev.augur.predictor.result.Hazard;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.window.Deadline;
import dev.augur.predictor.window.Level;
import dev.augur.predictor.window.Mode;
import dev.augur.predictor.window.OutOfTime;
import dev.augur.predictor.window.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the remedies that remove a race from the model. Thread-safe. */
public final class Fixes {
  /** Branches beyond the split schedules, shared among all the races of a trace. */
  private static final long EFFORT = 20_000;

  private final RecordedRun recording;
  private final Level level;
  private final Conflicts conflicts;
  private final @Nullable Twins twins;
  private final Deadline deadline;
  private final long effort;

  /** With {@code twins}, a remedy must also hold when each unit races a copy of itself. */
  public Fixes(
      RecordedRun recording,
      Conflicts conflicts,
      @Nullable Twins twins,
      int races,
      Deadline deadline) {
    this.recording = recording;
    level = conflicts.level();
    this.conflicts = conflicts.atRecordedLevels();
    this.twins = twins;
    this.deadline = deadline;
    effort = EFFORT / Math.max(1, races);
  }

  public Advice advise(Race race) {
    if (level.isPortable()) {
      return new Advice(List.of(), List.of("Remedies are tried only at InnoDB's levels."));
    }
    try {
      return tryAll(race);
    } catch (OutOfTime late) {
      return new Advice(List.of(), List.of("Time ran out before the remedies were tried."));
    } catch (NotModelled unknown) {
      return new Advice(
          List.of(),
          List.of("Remedies were not tried, as that needs " + unknown.getMessage() + "."));
    }
  }

  private Advice tryAll(Race race) {
    List<Window> windows = windowsOf(race);
    List<Fix> smooth = new ArrayList<>();
    List<Fix> deadlocking = new ArrayList<>();
    for (Remedy remedy : Remedy.ALL) {
      for (Proposal proposal :
          remedy instanceof NamedLock && !smooth.isEmpty()
              ? List.<Proposal>of()
              : remedy.propose(race, conflicts.inference())) {
        Trial trial = new Trial(race, proposal, level);
        if (trial.succeeds(
            windows,
            recording.end(),
            window ->
                new Explorer(window, conflicts, Mode.RELAXED, deadline)
                    .exploreWithout(RaceFinder.concerning(race.site()), effort),
            conflicts)) {
          Fix fix = proposal.fix();
          (trial.hazards().contains(Hazard.Kind.DEADLOCK) ? deadlocking : smooth)
              .add(
                  new Fix(
                      fix.kind(),
                      fix.description(),
                      fix.edits(),
                      trial.hazards().stream().map(Fixes::caveat).toList()));
          break;
        }
      }
    }
    List<Fix> fixes = Stream.concat(smooth.stream(), deadlocking.stream()).toList();
    boolean serializableHelps =
        fixes.stream().anyMatch(fix -> fix.kind() == Fix.Kind.ISOLATION_LEVEL);
    String why =
        OneTransaction.spansTransactions(race)
            ? ": it orders transactions, and this race spans several"
            : "";
    return new Advice(
        fixes, serializableHelps ? List.of() : List.of("SERIALIZABLE would not help" + why + "."));
  }

  private List<Window> windowsOf(Race race) {
    Window window = race.execution().window();
    List<Unit> racing =
        race.execution().units().stream().sorted().map(window.units()::get).toList();
    List<Window> windows = new ArrayList<>(List.of(window.narrowed(window.start(), racing)));
    if (twins != null && racing.stream().noneMatch(Twins::isTwin)) {
      racing.stream()
          .filter(Unit::writes)
          .forEach(unit -> windows.add(new Window(unit.before(), List.of(unit, twins.of(unit)))));
    }
    return windows;
  }

  private static String caveat(Hazard.Kind kind) {
    return switch (kind) {
      case DEADLOCK ->
          "The race becomes a deadlock (error 1213), after which the application must retry the transaction.";
      case DUPLICATE_KEY ->
          "The unit that loses gets a duplicate-key error (1062), which the application must handle.";
      case FOREIGN_KEY ->
          "The unit that loses gets a foreign-key error (1451 or 1452), which the application must handle.";
      case GUARD_MISSES ->
          "The unit that loses matches no row, and must then roll back and retry or give up.";
      case OTHER_ERROR ->
          "The unit that loses gets an error, after which the application must retry the transaction.";
    };
  }
}
