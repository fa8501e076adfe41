package dev.augur.predictor.fix;

import dev.augur.engine.value.NotModelled;
import dev.augur.predictor.conflict.Conflicts;
import dev.augur.predictor.explain.Cause;
import dev.augur.predictor.explain.Collision;
import dev.augur.predictor.explain.Race;
import dev.augur.predictor.explain.RaceFinder;
import dev.augur.predictor.infer.Twins;
import dev.augur.predictor.rerun.RecordedRun;
import dev.augur.predictor.result.Advice;
import dev.augur.predictor.result.Fix;
import dev.augur.predictor.result.Hazard;
import dev.augur.predictor.result.Rank;
import dev.augur.predictor.window.Deadline;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.Level;
import dev.augur.predictor.window.OutOfTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the remedies that remove a race or a hazard from the model. Thread-safe. */
public final class Fixes {
  /** Branches beyond the split schedules, shared among all the races of a trace. */
  private static final long EFFORT = 2_000;

  private static final long LEAST_EFFORT = 200;

  /** A report of more races than this folds the low ones away, so they get no advice. */
  private static final int FEW_RACES = 5;

  private final RecordedRun recording;
  private final RaceFinder finder;
  private final Means means;
  private final boolean advisesLowRaces;

  /**
   * What a window is searched with.
   *
   * @param level that of the analysis
   */
  record Means(
      Conflicts conflicts, Level level, @Nullable Twins twins, Deadline deadline, long effort) {}

  /** With {@code twins}, a remedy must also hold when each unit races a copy of itself. */
  public Fixes(
      RecordedRun recording,
      Conflicts conflicts,
      @Nullable Twins twins,
      RaceFinder finder,
      int races,
      Deadline deadline) {
    this.recording = recording;
    this.finder = finder;
    means =
        new Means(
            conflicts.atRecordedLevels(),
            conflicts.level(),
            twins,
            deadline,
            Math.max(LEAST_EFFORT, EFFORT / Math.max(1, races)));
    advisesLowRaces = races <= FEW_RACES || conflicts.inference().isLiteral();
  }

  /** The remedies for a cause are tried on its clearest race. */
  public Advice advise(Cause cause) {
    Rank rank = cause.lead().rank();
    if (rank == Rank.LOW && !advisesLowRaces) {
      return Advice.NONE;
    }
    Defect defect = Defect.of(cause, recording, means.conflicts().inference());
    // In a literal analysis every race fails the run, and elsewhere one that does no harm may stay.
    boolean anyRace = rank == Rank.LOW || means.conflicts().inference().isLiteral();
    return advise(
        defect, Remedy.OF_RACES, anyRace ? RaceFinder.concerning(defect.site()) : harmful(defect));
  }

  /** A guarded write that misses is itself the remedy for a race, and needs none. */
  public Advice advise(Collision collision) {
    if (collision.kind() == Hazard.Kind.GUARD_MISSES || means.level().isPortable()) {
      return Advice.NONE;
    }
    Defect defect = Defect.of(collision, recording, means.conflicts().inference());
    return advise(
        defect,
        collision.kind() == Hazard.Kind.DEADLOCK ? Remedy.OF_DEADLOCKS : Remedy.OF_ERRORS,
        harmful(defect));
  }

  private Predicate<Execution> harmful(Defect defect) {
    Function<Execution, List<Race>> races = finder.aside();
    return violation -> races.apply(violation).stream().anyMatch(defect::isLike);
  }

  private Advice advise(Defect defect, List<Remedy> remedies, Predicate<Execution> unwanted) {
    if (means.level().isPortable()) {
      return note("Remedies are tried only at InnoDB's levels.");
    }
    try {
      ProvingGround ground = new ProvingGround(defect, means, unwanted);
      if (defect.hazard() != null) {
        boolean worthTrying =
            remedies.stream().anyMatch(remedy -> !remedy.propose(defect).isEmpty());
        return worthTrying && ground.reproduces()
            ? new Advice(working(remedies, defect, ground), List.of())
            : Advice.NONE;
      }
      return ground.reproduces()
          ? adviseOnRace(defect, remedies, ground)
          : note(
              "No remedy could be checked, as the race does not show among its own units alone.");
    } catch (OutOfTime late) {
      return note("Time ran out before the remedies were tried.");
    } catch (NotModelled unknown) {
      return note("Remedies were not tried, as that needs " + unknown.getMessage() + ".");
    }
  }

  private static Advice note(String sentence) {
    return new Advice(List.of(), List.of(sentence));
  }

  private static Advice adviseOnRace(Defect defect, List<Remedy> remedies, ProvingGround ground) {
    List<Fix> fixes = new ArrayList<>(working(remedies, defect, ground));
    if (fixes.stream().allMatch(Fixes::deadlocks)) {
      fixes.addAll(working(List.of(new NamedLock()), defect, ground));
    }
    boolean levelHelps = fixes.stream().anyMatch(fix -> fix.kind() == Fix.Kind.ISOLATION_LEVEL);
    String why =
        defect.spansTransactions() ? ": it orders transactions, and this race spans several" : "";
    return new Advice(
        fixes, levelHelps ? List.of() : List.of("SERIALIZABLE would not help" + why + "."));
  }

  /** The first proposal that works of each remedy. Those that deadlock come last. */
  private static List<Fix> working(List<Remedy> remedies, Defect defect, ProvingGround ground) {
    Framework framework =
        Framework.of(defect.units().stream().flatMap(unit -> unit.steps().stream()).toList());
    List<Fix> fixes = new ArrayList<>();
    for (Remedy remedy : remedies) {
      for (Proposal proposal : remedy.propose(defect)) {
        Optional<Set<Hazard.Kind>> hazards = ground.after(proposal);
        if (hazards.isPresent()) {
          Fix fix = proposal.fix();
          fixes.add(
              new Fix(
                  fix.kind(),
                  fix.description() + (framework == null ? "" : framework.idiom(fix.kind())),
                  fix.edits(),
                  hazards.get().stream().map(Fixes::caveat).toList()));
          break;
        }
      }
    }
    fixes.sort(Comparator.comparing(Fixes::deadlocks));
    return fixes;
  }

  private static boolean deadlocks(Fix fix) {
    return fix.caveats().contains(caveat(Hazard.Kind.DEADLOCK));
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
