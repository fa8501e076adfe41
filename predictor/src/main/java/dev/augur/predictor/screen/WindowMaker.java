package dev.augur.predictor.screen;

import dev.augur.engine.store.Read;
import dev.augur.engine.store.State;
import dev.augur.predictor.conflict.Conflicts;
import dev.augur.predictor.conflict.Link;
import dev.augur.predictor.infer.ToldKeys;
import dev.augur.predictor.rerun.RecordedRun;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.unit.Units;
import dev.augur.predictor.window.Window;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Makes a window of some units, from the state before the first. Units that ran in between are left
 * out, unless a member needs them: then they run first. Thread-safe.
 */
public final class WindowMaker {
  /** More units than this are not run first. */
  private static final int LONGEST_PRELUDE = 32;

  private final RecordedRun recording;
  private final Units units;
  private final Conflicts conflicts;
  private final ToldKeys toldKeys;
  private final EndStates ends;
  private final int[] previousOnSession;
  private final int[] unitOfStep;
  private final Map<Unit, SortedSet<Integer>> sources = new ConcurrentHashMap<>();

  public WindowMaker(RecordedRun recording, Units units, Conflicts conflicts) {
    this.recording = recording;
    this.units = units;
    toldKeys = new ToldKeys(recording, units, conflicts.inference().notLiteral());
    this.conflicts = conflicts;
    ends = new EndStates(conflicts.inference());
    previousOnSession = new int[units.all().size()];
    unitOfStep = new int[recording.steps().size() + 1];
    Arrays.fill(unitOfStep, -1);
    Map<Integer, Integer> latest = new HashMap<>();
    for (Unit unit : units.all()) {
      Integer previous =
          unit.keepsSessionOrder() ? latest.put(unit.session(), unit.number()) : null;
      previousOnSession[unit.number()] = previous == null ? -1 : previous;
      unit.steps().stream()
          .filter(Step::writes)
          .forEach(step -> unitOfStep[step.number()] = unit.number());
    }
  }

  /** The state from which a window's members race. */
  public enum Start {
    /** The one before the first member. */
    EARLY,
    /** That, after the units whose writes the members read in the recording. */
    AFTER_SOURCES,
    /** The one before the last member, without the writes of the others. */
    LATE
  }

  /**
   * The window, or none if its units cannot overlap from there.
   *
   * @param numbers in order
   */
  public Optional<Window> of(List<Integer> numbers, Start start) {
    List<Unit> members = numbers.stream().map(units.all()::get).toList();
    Unit first = members.get(0);
    if (members.stream().skip(1).allMatch(later -> needsKeyOf(later, first))) {
      return Optional.empty();
    }
    return start == Start.LATE
        ? late(members)
        : new Prelude(members).run(start == Start.AFTER_SOURCES);
  }

  /** For a member that needs more of what ran in between than can be run first. */
  private Optional<Window> late(List<Unit> members) {
    State state = members.get(members.size() - 1).before();
    for (int at = members.size() - 2; at >= 0; at--) {
      Unit member = members.get(at);
      State after =
          member.keepsSessionOrder() || member.before().catalog() != state.catalog()
              ? null
              : ends.asRecorded(member, member.before());
      state = after == null ? null : Undoing.without(member.before().changesTo(after), state);
      if (state == null) {
        return Optional.empty();
      }
    }
    return Optional.of(new Window(state, members, List.of(), this::needsKeyOf));
  }

  /**
   * All units as one window, which is the paper's analysis, if they are few and nothing else writes
   * between them.
   */
  public @Nullable Window ofWholeTrace() {
    List<Unit> all = units.all();
    if (all.size() < 2
        || all.size() > Screen.SMALL_TRACE
        || all.stream().anyMatch(unit -> !unit.modelled() || unit.scope() != all.get(0).scope())) {
      return null;
    }
    Window whole = new Window(all.get(0).before(), all, List.of(), this::needsKeyOf);
    return whole.hasOutsideWrites(recording) ? null : whole;
  }

  private boolean needsKeyOf(Unit later, Unit earlier) {
    return !later.keepsSessionOrder() && toldKeys.usesKeyOf(later, earlier);
  }

  /** The units that must have ended before a window's members start. */
  private final class Prelude {
    private final List<Unit> members;
    private final int startStep;
    private final SortedSet<Integer> needed = new TreeSet<>();
    private final Set<Integer> predecessors = new HashSet<>();
    private boolean skipsPredecessors;

    Prelude(List<Unit> members) {
      this.members = members;
      startStep = members.get(0).firstOnTables().number();
    }

    Optional<Window> run(boolean withSources) {
      for (Unit member : members) {
        addPredecessors(member);
        if (withSources) {
          addSources(member);
        }
      }
      State state = members.get(0).before();
      for (int number : needed) {
        Unit unit = units.all().get(number);
        boolean afterMember =
            members.stream()
                .anyMatch(member -> member.number() < number && Window.shareSession(member, unit));
        State after = afterMember ? null : ends.asRecorded(unit, state);
        if (after == null && !afterMember && !predecessors.contains(number)) {
          after = ends.alike(unit, state);
        }
        if (after == null
            && predecessors.contains(number)
            && (afterMember ? unit.writes() : readsFromMember(unit))) {
          // It must follow one member and come before another, which therefore do not overlap.
          return Optional.empty();
        }
        skipsPredecessors |= after == null && predecessors.contains(number) && !afterMember;
        state = after == null ? state : after;
      }
      List<String> assumptions =
          skipsPredecessors
              ? List.of(
                  "A transaction can run without some of those that came before it on its connection.")
              : List.of();
      return Optional.of(new Window(state, members, assumptions, WindowMaker.this::needsKeyOf));
    }

    private void addPredecessors(Unit member) {
      int looked = 0;
      for (int number = previousOnSession[member.number()];
          isPending(number);
          number = previousOnSession[number]) {
        if (++looked > LONGEST_PRELUDE) {
          skipsPredecessors = true;
          return;
        }
        Unit predecessor = units.all().get(number);
        if (!members.contains(predecessor) && conflictsWithMember(predecessor)) {
          predecessors.add(number);
          add(predecessor);
        }
      }
    }

    private void add(Unit unit) {
      if (needed.add(unit.number()) && needed.size() < LONGEST_PRELUDE) {
        addSources(unit);
      }
    }

    private void addSources(Unit unit) {
      for (int source : sourcesOf(unit)) {
        if (isPending(source)
            && !members.contains(units.all().get(source))
            && needed.size() < LONGEST_PRELUDE) {
          add(units.all().get(source));
        }
      }
    }

    /** Whether the unit had not ended when the window starts. */
    private boolean isPending(int number) {
      List<Step> steps = number < 0 ? List.of() : units.all().get(number).steps();
      return !steps.isEmpty() && steps.get(steps.size() - 1).number() > startStep;
    }

    private boolean conflictsWithMember(Unit unit) {
      return members.stream()
          .anyMatch(
              member ->
                  Link.between(conflicts.of(unit), conflicts.of(member), conflicts).dependencies()
                      > 0);
    }

    private boolean readsFromMember(Unit unit) {
      return members.stream().anyMatch(member -> sourcesOf(unit).contains(member.number()));
    }
  }

  /** The units whose writes it read in the recording. */
  private SortedSet<Integer> sourcesOf(Unit unit) {
    return sources.computeIfAbsent(unit, this::findSources);
  }

  private SortedSet<Integer> findSources(Unit unit) {
    SortedSet<Integer> writers = new TreeSet<>();
    for (Step step : unit.steps()) {
      for (Read read : step.outcome().reads()) {
        int writer = unitOfStep[read.row().writer()];
        if (writer >= 0 && writer != unit.number()) {
          writers.add(writer);
        }
      }
    }
    return writers;
  }
}
