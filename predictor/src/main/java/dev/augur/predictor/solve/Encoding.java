package dev.augur.predictor.solve;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.store.Result;
import dev.augur.predictor.certify.Equivalence;
import dev.augur.predictor.solve.history.History;
import dev.augur.predictor.solve.history.HistoryRun;
import dev.augur.predictor.solve.level.Isolation;
import dev.augur.predictor.solve.level.RefusedSchedule;
import dev.augur.predictor.solve.level.Schedule;
import dev.augur.predictor.solve.logic.Formula;
import dev.augur.predictor.solve.logic.Model;
import dev.augur.predictor.solve.program.Program;
import dev.augur.predictor.solve.program.ProgramStatement;
import dev.augur.predictor.solve.program.ProgramTransaction;
import dev.augur.predictor.solve.symbolic.Choice;
import dev.augur.predictor.solve.symbolic.SymbolicRun;
import dev.augur.predictor.solve.symbolic.SymbolicStatement;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.window.Deadline;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A window's constraints, and the way from a model to a history and from a run to a lemma. */
final class Encoding {
  final SymbolicRun run;
  final Isolation isolation;
  final PartialCommitOrder partialCommitOrder;

  private final ExclusionConstraints exclusion;

  /** With the responses, these decide which rows are left. None if those are not compared. */
  private final List<Formula> writeFacts = new ArrayList<>();

  Encoding(Program program, Equivalence equivalence, Deadline deadline) {
    run = SymbolicRun.of(program, Isolation.readingOf(program), deadline);
    isolation = Isolation.constrain(run);
    exclusion = new ExclusionConstraints(run, isolation);
    partialCommitOrder = new PartialCommitOrder(run);
    if (equivalence == Equivalence.RESPONSES_AND_ROWS) {
      FinalWrites writes = new FinalWrites(run, isolation);
      partialCommitOrder.keep(writes);
      writeFacts.addAll(writes.facts);
      writeFacts.addAll(partialCommitOrder.inputsOfWrites);
    }
    partialCommitOrder.constrain(isolation);
  }

  History historyIn(Model model) {
    BitSet included = new BitSet();
    for (int unit = 0; unit < run.program.window().size(); unit++) {
      included.set(unit, model.holds(run.included(unit)));
    }
    List<ProgramStatement> order =
        isolation.orderIn(model).stream()
            .filter(statement -> included.get(statement.unit()))
            .toList();
    Map<Choice, History.Source> sources = new HashMap<>();
    Map<ProgramStatement, List<History.Source>> reads = new HashMap<>();
    for (ProgramStatement statement : order) {
      List<History.Source> own = new ArrayList<>();
      for (Choice choice : run.get(statement).choices) {
        own.add(sources.computeIfAbsent(choice, unused -> sourceIn(model, choice, included)));
      }
      reads.put(statement, own);
    }
    return new History(run.program, order, reads);
  }

  private History.Source sourceIn(Model model, Choice choice, BitSet included) {
    for (Choice.Source source : choice.sources()) {
      ProgramTransaction writer = source.version().transaction();
      if (included.get(writer.unit()) && model.holds(isolation.follows(choice, source))) {
        return new History.Source(choice.row.id(), writer);
      }
    }
    return new History.Source(choice.row.id(), null);
  }

  /** Whether the model was right about the statement's divergence. */
  boolean foresees(Model model, ProgramStatement statement, Result result) {
    Formula divergent = run.get(statement).divergent();
    return (!divergent.isFalse() && model.holds(divergent)) != result.sameAs(statement.recorded());
  }

  /** Rules out what the run got stuck at. Returns false if the constraints should have done so. */
  boolean learn(Model model, History history, HistoryRun stuckRun, ProgramStatement stuck) {
    Result result = requireNonNull(stuckRun.moves().get(stuck)).outcome().result();
    SymbolicStatement symbolic = run.get(stuck);
    if (isolation instanceof Schedule schedule
        && (result instanceof Result.Blocked
            || stuck.isNewError(result)
            || stuckRun.isExcluded())) {
      run.constraints.forbid(
          stuckRun.isExcluded() ? exclusion.sameDoubts(stuck, model) : Formula.TRUE,
          new RefusedSchedule(run, schedule)
              .leadsTo(stuck, history.order(), stuckRun.moves().keySet()));
      return true;
    }
    if (symbolic.isExact() || stuckRun.isExcluded()) {
      return false;
    }
    Formula wrong =
        stuck.isNewError(result)
            ? Formula.TRUE
            : symbolic.divergent().iff(Formula.of(result.sameAs(stuck.recorded())));
    run.constraints.forbid(symbolic.runs, symbolic.answers(result, model), wrong);
    return true;
  }

  /**
   * Rules out every history that gives the run's view.
   *
   * @param withFewerReaders whether that also goes for the view without some of its read-only units
   * @param whateverIsLeft false if it goes only for the histories that write in the same way
   * @return whether that rules out the model, as it must
   */
  boolean forbidView(
      Model model, HistoryRun finished, boolean withFewerReaders, boolean whateverIsLeft) {
    List<Unit> units = run.program.window().units();
    Map<Integer, List<Formula>> responses = new HashMap<>();
    finished
        .moves()
        .forEach(
            (statement, move) -> {
              SymbolicStatement symbolic = run.get(statement);
              Formula same = symbolic.answers(move.outcome().result(), model);
              responses
                  .computeIfAbsent(statement.unit(), unused -> new ArrayList<>())
                  .add(
                      symbolic.isExact() || move.divergent()
                          ? same
                          : same.or(symbolic.divergent().not()));
            });
    List<Formula> view = new ArrayList<>();
    for (int unit = 0; unit < units.size(); unit++) {
      List<Formula> own = responses.get(unit);
      Formula included = run.included(unit);
      if (own == null) {
        view.add(included.not());
      } else if (withFewerReaders && !units.get(unit).writes()) {
        view.add(included.implies(Formula.all(own)));
      } else {
        view.add(included.and(Formula.all(own)));
      }
    }
    for (Formula fact : whateverIsLeft ? List.<Formula>of() : writeFacts) {
      view.add(model.holds(fact) ? fact : fact.not());
    }
    run.constraints.forbid(Formula.all(view));
    return model.holds(Formula.all(view));
  }
}
