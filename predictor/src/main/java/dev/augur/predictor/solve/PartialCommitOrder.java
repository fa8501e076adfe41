package dev.augur.predictor.solve;

import static java.util.Objects.requireNonNull;

import dev.augur.predictor.solve.level.Isolation;
import dev.augur.predictor.solve.logic.Counting;
import dev.augur.predictor.solve.logic.Formula;
import dev.augur.predictor.solve.logic.Model;
import dev.augur.predictor.solve.logic.TotalOrder;
import dev.augur.predictor.solve.program.ProgramStatement;
import dev.augur.predictor.solve.program.ProgramTransaction;
import dev.augur.predictor.solve.symbolic.RowView;
import dev.augur.predictor.solve.symbolic.SliceRow;
import dev.augur.predictor.solve.symbolic.SymbolicRun;
import dev.augur.predictor.solve.symbolic.SymbolicStatement;
import dev.augur.predictor.solve.symbolic.Write;
import dev.augur.predictor.window.Window;
import dev.augur.trace.IsolationLevel;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;

/**
 * Orders units so that any serial order that extends it gives every statement the cells that it
 * observed. So an execution can be a violation only if this order has a cycle.
 *
 * <p>Every write reads its row first, so each version has a line of earlier writes. A reader comes
 * after the conflicting writes in that line and before all others, and the writes in its line keep
 * their order. The edges rest on write-read choices alone, never on each other, so none justifies
 * itself.
 */
final class PartialCommitOrder {
  /** Two statement shapes that order their units: the code site of an edge. */
  record Conflict(String one, String other) {
    static Conflict between(String one, String other) {
      return one.compareTo(other) <= 0 ? new Conflict(one, other) : new Conflict(other, one);
    }
  }

  private record Pair(int from, int to) {}

  private final SymbolicRun run;
  private final Map<Pair, Map<Conflict, List<Formula>>> edges = new LinkedHashMap<>();
  private final Map<Pair, Formula> onCycle = new LinkedHashMap<>();
  private final TotalOrder withoutKnownCycles;
  private final Set<List<Object>> added = new HashSet<>();
  private final List<Formula> members = new ArrayList<>();
  private final List<String> sites;

  /** Whether each statement that writes sees each write that could make a difference to it. */
  final List<Formula> inputsOfWrites = new ArrayList<>();

  PartialCommitOrder(SymbolicRun run) {
    this.run = run;
    withoutKnownCycles = new TotalOrder(run.program.window().size());
    sites =
        run.program.statements().stream()
            .map(
                statement ->
                    statement.touchesNoTable() ? "" : statement.step().bound().shape().normalized())
            .toList();
    Map<SliceRow, List<SymbolicStatement>> observers = new LinkedHashMap<>();
    for (SymbolicStatement reader : run.statements()) {
      for (SliceRow row : reader.observed().keySet()) {
        observers.computeIfAbsent(row, unused -> new ArrayList<>()).add(reader);
        orderReader(reader, row);
      }
    }
    observers.forEach(this::orderWriters);
  }

  private void orderReader(SymbolicStatement reader, SliceRow row) {
    run.deadline.check();
    ProgramStatement statement = reader.statement;
    RowView view = requireNonNull(reader.views().get(row));
    for (Write write : run.writesOf(row)) {
      ProgramStatement writer = write.statement;
      Formula heeds = reader.heeds(write);
      if (heeds.isFalse() || writer.transaction().equals(statement.transaction())) {
        continue;
      }
      if (write.undoneBy() != null) {
        if (statement.call().level() == IsolationLevel.READ_UNCOMMITTED
            && !run.program.level().isPortable()) {
          // No serial order shows a write that is rolled back.
          add(
              statement,
              statement,
              writer,
              Formula.all(heeds, run.happens(write), view.sees(write)));
        }
        continue;
      }
      Formula sees = view.sees(write);
      if (isNew(heeds, statement, write, sees)) {
        Formula both = heeds.and(run.happens(write));
        if (statement.step().writes()) {
          inputsOfWrites.add(both.and(sees));
        }
        if (writer.unit() != statement.unit()) {
          add(writer, statement, writer, both.and(sees));
        }
        if (writer.unit() != statement.unit() || writer.number() < statement.number()) {
          add(statement, writer, writer, both.and(sees.not()));
        }
      }
    }
  }

  /** The order of two writes matters only to a reader of both, so a lost one may do no harm. */
  private void orderWriters(SliceRow row, List<SymbolicStatement> observers) {
    for (Write later : run.writesOf(row)) {
      BitSet cells = new BitSet();
      List<Formula> readers = new ArrayList<>();
      for (SymbolicStatement reader : observers) {
        // In the later write's own unit, the reader's edges give that order.
        if (reader.statement.unit() != later.statement.unit() && later.undoneBy() == null) {
          Formula reads =
              reader.heeds(later).and(requireNonNull(reader.views().get(row)).sees(later));
          if (!reads.isFalse()) {
            readers.add(reads);
            cells.or(requireNonNull(reader.observed().get(row)));
          }
        }
      }
      cells.and(later.cells());
      Formula isRead = run.happens(later).and(Formula.any(readers));
      for (Write earlier : run.writesOf(row)) {
        if (earlier.statement.unit() != later.statement.unit()
            && earlier.undoneBy() == null
            && earlier.assignsAny(cells)) {
          add(
              earlier.statement,
              later.statement,
              earlier.statement,
              Formula.all(run.happens(earlier), isRead, later.before.sees(earlier)));
        }
      }
    }
  }

  /** Before {@link #constrain}: makes the order keep the rows that are left, too. */
  void keep(FinalWrites writes) {
    for (FinalWrites.Precedence each : writes.precedences) {
      ProgramStatement earlier = each.earlier().statement;
      add(earlier, each.later().statement, earlier, each.holds());
    }
  }

  /** A statement repeated in a loop adds nothing to the edges of its first run. */
  private boolean isNew(Formula condition, ProgramStatement statement, Write write, Formula sees) {
    return added.add(
        List.of(
            condition,
            statement.transaction(),
            sites.get(statement.number()),
            write.statement.transaction(),
            sites.get(write.statement.number()),
            run.happens(write),
            sees));
  }

  private void add(
      ProgramStatement from, ProgramStatement to, ProgramStatement writer, Formula holds) {
    ProgramStatement other = from.equals(writer) ? to : from;
    if (!holds.isFalse()) {
      edges
          .computeIfAbsent(new Pair(from.unit(), to.unit()), unused -> new LinkedHashMap<>())
          .computeIfAbsent(
              Conflict.between(sites.get(writer.number()), sites.get(other.number())),
              unused -> new ArrayList<>())
          .add(holds);
    }
  }

  /** After {@link #constrain}: whether the edges would form a cycle if all of them held. */
  boolean mayHaveCycle() {
    return !onCycle.isEmpty();
  }

  /** Which unit leads to which, by session order and these pairs. */
  private boolean[][] reachable(Set<Pair> pairs, IntPredicate takesPart) {
    int size = run.program.window().size();
    boolean[][] reaches = new boolean[size][size];
    for (int from = 0; from < size; from++) {
      for (int to = 0; to < size; to++) {
        reaches[from][to] =
            takesPart.test(from)
                && takesPart.test(to)
                && (run.program.precedes(from, to) || pairs.contains(new Pair(from, to)));
      }
    }
    for (int via = 0; via < size; via++) {
      for (boolean[] from : reaches) {
        for (int to = 0; from[via] && to < size; to++) {
          from[to] |= reaches[via][to];
        }
      }
    }
    return reaches;
  }

  /** Each unit has at most one next, and has one only if it is a next: so they form cycles. */
  void constrain(Isolation isolation) {
    Window window = run.program.window();
    boolean[][] reaches = reachable(edges.keySet(), unit -> true);
    for (int from = 0; from < window.size(); from++) {
      for (int to = 0; to < window.size(); to++) {
        Pair pair = new Pair(from, to);
        Map<Conflict, List<Formula>> conflicts = edges.getOrDefault(pair, Map.of());
        if (!reaches[to][from] || (conflicts.isEmpty() && !run.program.precedes(from, to))) {
          continue;
        }
        Formula next = Formula.variable();
        onCycle.put(pair, next);
        List<Formula> ways = new ArrayList<>();
        ways.add(run.program.precedes(from, to) ? run.included(to) : Formula.FALSE);
        conflicts.values().forEach(ways::addAll);
        run.constraints.require(next.implies(Formula.any(ways)));
      }
    }
    for (int unit = 0; unit < window.size(); unit++) {
      List<Formula> leaving = new ArrayList<>();
      List<Formula> entering = new ArrayList<>();
      for (int other = 0; other < window.size(); other++) {
        leaving.add(onCycle.getOrDefault(new Pair(unit, other), Formula.FALSE));
        entering.add(onCycle.getOrDefault(new Pair(other, unit), Formula.FALSE));
      }
      run.constraints.requireAtMostOne(leaving);
      run.constraints.requireAtMostOne(entering);
      members.add(Formula.any(leaving));
      run.constraints.require(members.get(unit).iff(Formula.any(entering)));
    }
    // Every cycle has an edge against the order in which units end. Most edges are soon seen to go
    // with that order, which spares the solver the many ways to chain them.
    ProgramTransaction[] ends = new ProgramTransaction[window.size()];
    run.program.transactions().forEach(transaction -> ends[transaction.unit()] = transaction);
    List<Formula> backward = new ArrayList<>();
    onCycle.forEach(
        (pair, next) ->
            backward.add(next.and(isolation.endsBefore(ends[pair.from], ends[pair.to]).not())));
    run.constraints.require(Formula.any(backward));
  }

  /** Whether the cycles that a model picks have no more than so many units. */
  Formula isNoLongerThan(int units) {
    return units >= members.size()
        ? Formula.TRUE
        : new Counting(members, units).atLeast(units + 1L).not();
  }

  /** Whether one conflict orders two units both ways, on the cycle that a model picks. */
  Formula hasSingleConflict() {
    List<Formula> ways = new ArrayList<>();
    onCycle.forEach(
        (pair, next) -> {
          Pair back = new Pair(pair.to, pair.from);
          Map<Conflict, List<Formula>> returning = edges.getOrDefault(back, Map.of());
          edges
              .getOrDefault(pair, Map.of())
              .forEach(
                  (conflict, formulas) -> {
                    if (pair.from <= pair.to && returning.containsKey(conflict)) {
                      ways.add(
                          Formula.all(
                              next,
                              requireNonNull(onCycle.get(back)),
                              Formula.any(formulas),
                              Formula.any(returning.get(conflict))));
                    }
                  });
        });
    return Formula.any(ways);
  }

  /** From now on, these conflicts, those passed earlier and session order form no cycle. */
  void forbidCyclesOf(Set<Conflict> known) {
    for (Pair pair : onCycle.keySet()) {
      List<Formula> ways = new ArrayList<>();
      ways.add(Formula.of(run.program.precedes(pair.from, pair.to)));
      edges
          .getOrDefault(pair, Map.of())
          .forEach(
              (conflict, formulas) -> ways.addAll(known.contains(conflict) ? formulas : List.of()));
      Formula ordered = Formula.any(ways);
      if (!ordered.isFalse()) {
        run.constraints.require(ordered.implies(withoutKnownCycles.before(pair.from, pair.to)));
      }
    }
  }

  /** The units of the cycles that the model picked. */
  BitSet cycleIn(Model model, BitSet included) {
    BitSet units = new BitSet();
    onCycle.forEach(
        (pair, next) -> {
          if (included.get(pair.from) && included.get(pair.to) && model.holds(next)) {
            units.set(pair.from);
          }
        });
    return units;
  }

  /**
   * The conflicts that lie on a cycle among these units in the model. If some form one alone, just
   * those: the others may yet show alone too.
   */
  Set<Conflict> cyclicConflicts(BitSet units, Model model) {
    Map<Pair, List<Conflict>> present = new HashMap<>();
    for (Pair pair : onCycle.keySet()) {
      if (units.get(pair.from) && units.get(pair.to)) {
        List<Conflict> conflicts =
            edges.getOrDefault(pair, Map.of()).entrySet().stream()
                .filter(entry -> entry.getValue().stream().anyMatch(model::holds))
                .map(Map.Entry::getKey)
                .toList();
        if (!conflicts.isEmpty()) {
          present.put(pair, conflicts);
        }
      }
    }
    Set<Conflict> single = new HashSet<>();
    present.forEach(
        (pair, conflicts) ->
            conflicts.stream()
                .filter(present.getOrDefault(new Pair(pair.to, pair.from), List.of())::contains)
                .forEach(single::add));
    if (!single.isEmpty()) {
      return single;
    }
    boolean[][] reaches = reachable(present.keySet(), units::get);
    Set<Conflict> cyclic = new HashSet<>();
    present.forEach(
        (pair, conflicts) -> cyclic.addAll(reaches[pair.to][pair.from] ? conflicts : List.of()));
    return cyclic;
  }
}
