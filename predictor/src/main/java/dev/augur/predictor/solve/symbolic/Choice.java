package dev.augur.predictor.solve.symbolic;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.value.Value;
import dev.augur.predictor.solve.logic.Formula;
import dev.augur.predictor.solve.logic.Linear;
import dev.augur.predictor.solve.program.Program;
import dev.augur.predictor.solve.program.ProgramTransaction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A write-read choice: the version of one row that some statements of a transaction get from
 * outside it. Its cells are defined lazily, since the versions that they copy depend on choices in
 * turn.
 */
public final class Choice extends RowView {
  /** One version that it may read. */
  public record Source(RowVersion version, Formula chosen) {}

  public final ReadPoint point;
  public final SliceRow row;
  private final Program program;
  private final List<Source> sources = new ArrayList<>();
  private final SymbolicRun run;
  private final List<RowVersion> offered = new ArrayList<>();
  private final Depths depths;
  private final Map<Object, Formula> seen = new HashMap<>();
  private final List<Formula> users = new ArrayList<>();
  private Formula initial = Formula.TRUE;
  private Formula made = Formula.FALSE;
  private @Nullable Function<Write, Formula> sight;

  Choice(ReadPoint point, SliceRow row, SymbolicRun run) {
    this.point = point;
    this.row = row;
    program = run.program;
    this.run = run;
    depths = run.depthsOf(row);
  }

  public ProgramTransaction transaction() {
    return point.statement().transaction();
  }

  public List<Source> sources() {
    return sources;
  }

  /** Whether it reads the starting version. */
  public Formula initial() {
    return initial;
  }

  /** Whether a statement that runs depends on it. */
  public Formula made() {
    return made;
  }

  /** Returns whether this is its first use. */
  boolean use(Formula condition) {
    users.add(condition);
    return users.size() == 1;
  }

  /** The level then has it {@link #chooseFreely} or {@link #takeLatest}. */
  void offer(List<RowVersion> versions) {
    made = Formula.any(new LinkedHashSet<>(users));
    for (RowVersion version : versions) {
      if (mayRead(version.transaction())) {
        offered.add(version);
      }
    }
    // No level shows a version that the reader's own session has certainly replaced.
    for (int at = offered.size() - 1; at > 0 && !point.dirty(); at--) {
      ProgramTransaction writer = offered.get(at).transaction();
      if (program.precedes(writer, transaction())
          && offered.get(at).written().equals(run.included(writer.unit()))) {
        offered.removeIf(older -> program.precedes(older.transaction(), writer));
        return;
      }
    }
  }

  /**
   * Lets the solver pick any version that comes to be. Unless it is {@link #made}, it picks none.
   */
  public void chooseFreely() {
    List<Formula> choices = new ArrayList<>();
    for (RowVersion version : offered) {
      Formula chosen = Formula.variable();
      sources.add(new Source(version, chosen));
      choices.add(chosen);
      run.constraints.require(chosen.implies(made.and(version.written())));
    }
    run.constraints.requireAtMostOne(choices);
    initial = Formula.any(choices).not();
  }

  /**
   * Makes it read the last version within its reach. That costs no constraint until one depends on
   * it.
   *
   * @param inReach holds only of versions that are published before the read
   */
  public void takeLatest(
      Function<RowVersion, Formula> inReach, BiFunction<RowVersion, RowVersion, Formula> before) {
    List<Formula> available = new ArrayList<>();
    for (RowVersion version : offered) {
      available.add(inReach.apply(version).and(version.written()));
    }
    initial = Formula.any(available).not();
    for (int at = 0; at < offered.size(); at++) {
      RowVersion version = offered.get(at);
      Formula own = available.get(at);
      Function<Formula, Formula> isLast =
          condition -> {
            List<Formula> parts = new ArrayList<>(List.of(condition.implies(own)));
            for (int other = 0; other < offered.size(); other++) {
              parts.add(
                  Formula.all(
                          condition,
                          available.get(other),
                          before.apply(version, offered.get(other)))
                      .not());
            }
            return Formula.all(parts);
          };
      Formula chosen =
          offered.size() == 1
              ? own
              : Formula.defined(
                  () -> isLast.apply(Formula.TRUE),
                  self -> isLast.apply(self).and(own.implies(anyChosen())));
      sources.add(new Source(version, chosen));
    }
  }

  private Formula anyChosen() {
    List<Formula> chosen = new ArrayList<>();
    sources.forEach(source -> chosen.add(source.chosen));
    return Formula.any(chosen);
  }

  /** Gives a level's shorter answer to {@link #sees}, for writes that happen. */
  public void seeBy(Function<Write, Formula> rule) {
    sight = rule;
  }

  private boolean mayRead(ProgramTransaction writer) {
    return !writer.equals(transaction()) && !program.precedes(transaction(), writer);
  }

  @Override
  public Formula sees(Write write) {
    if (!mayRead(write.statement.transaction())) {
      return Formula.FALSE;
    }
    if (sight != null) {
      return sight.apply(write);
    }
    return seen.computeIfAbsent(
        point.dirty() ? write : write.statement.transaction(),
        unused -> define(false, version -> version.sees(write)));
  }

  @Override
  SymbolicValue compute(int cell) {
    SliceRow.Candidates candidates = row.candidates(cell, this::mayRead);
    Value start = row.initial(cell);
    if (candidates.linear) {
      Formula isNull =
          candidates.values().contains(Value.NULL)
              ? define(start.isNull(), version -> version.view().cell(cell).is(Value.NULL))
              : Formula.FALSE;
      int scale = Math.max(0, row.table.columns().get(cell).type().scale());
      return new SymbolicValue.Sum(isNull, Linear.defined(() -> numbers(cell, scale)), scale);
    }
    if (candidates.values().size() == 1) {
      return SymbolicValue.of(start);
    }
    Map<Value, Formula> guards = new LinkedHashMap<>();
    for (Value value : candidates.values()) {
      guards.put(
          value, define(value.equals(start), version -> version.view().cell(cell).is(value)));
    }
    candidates.depths.forEach(
        (value, depth) -> depths.note(requireNonNull(guards.get(value)), depth));
    return new SymbolicValue.Cases(guards);
  }

  private Map<Formula, Linear> numbers(int cell, int scale) {
    Map<Formula, Linear> cases = new LinkedHashMap<>();
    cases.put(initial, SymbolicValue.of(row.initial(cell)).asSum().at(scale));
    for (Source source : sources) {
      cases.put(source.chosen, source.version.view().cell(cell).asSum().at(scale));
    }
    return cases;
  }

  /** A property of whichever version is chosen. */
  private Formula define(boolean atStart, Function<RowVersion, Formula> property) {
    return Formula.defined(
        () -> {
          List<Formula> ways = new ArrayList<>(List.of(atStart ? initial : Formula.FALSE));
          for (Source source : sources) {
            ways.add(source.chosen.and(property.apply(source.version)));
          }
          return Formula.any(ways);
        });
  }
}
