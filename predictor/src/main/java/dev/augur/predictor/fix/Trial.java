package dev.augur.predictor.fix;

import dev.augur.engine.sql.Command;
import dev.augur.engine.store.Result;
import dev.augur.engine.store.State;
import dev.augur.engine.store.Store;
import dev.augur.predictor.rerun.Redraft;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.window.Deadline;
import dev.augur.predictor.window.Move;
import dev.augur.predictor.window.Window;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** One proposal, applied to windows so that they can be searched again. */
final class Trial {
  private final Defect defect;
  private final Proposal proposal;
  private final Function<Unit, List<Redraft.Draft>> statements;
  private final Redraft redraft;
  private final Map<Unit, Unit> rewritten = new HashMap<>();
  private final State start;
  private final State alteredStart;

  /** The change would have made the recorded run fail. */
  static final class Unfit extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unfit() {
      super(null, null, false, false);
    }
  }

  /** {@code statements} gives what a unit sends before the change. */
  Trial(
      Defect defect,
      Proposal proposal,
      Function<Unit, List<Redraft.Draft>> statements,
      Deadline deadline) {
    this.defect = defect;
    this.proposal = proposal;
    this.statements = statements;
    redraft = new Redraft(deadline::check);
    start = defect.execution().window().start();
    String change = proposal.schemaChange();
    alteredStart = change == null ? start : alter(start, change);
    State end = defect.recording().end();
    if (change != null && end.catalog() == start.catalog()) {
      alter(end, change);
    }
  }

  Window applyTo(Window window) {
    return window.narrowed(
        altered(window.start()),
        window.units().stream()
            .map(unit -> rewritten.computeIfAbsent(unit, this::rewrite))
            .toList());
  }

  private State alter(State state, String change) {
    Store store = new Store(state);
    Move any = defect.execution().moves().get(0);
    Command command =
        new Command.SchemaStatement(change, any.step().statement().context().database());
    if (store.open(any.step().settings()).execute(any.call().withCommand(command)).result()
        instanceof Result.Failed) {
      throw new Unfit();
    }
    return store.committed();
  }

  /** Statements are bound to one catalog, so every state comes from the one that was altered. */
  private State altered(State state) {
    return alteredStart == start ? state : alteredStart.with(start.changesTo(state));
  }

  private Unit rewrite(Unit unit) {
    List<Redraft.Draft> drafts = proposal.rewrite().apply(statements.apply(unit));
    List<Step> steps = redraft.run(altered(unit.before()), unit.settings(), drafts);
    for (int at = 0; at < steps.size(); at++) {
      if (steps.get(at).outcome().result() instanceof Result.Failed
          && !(drafts.get(at).origin().outcome().result() instanceof Result.Failed)) {
        throw new Unfit();
      }
    }
    return unit.from(altered(unit.before()), steps);
  }
}
