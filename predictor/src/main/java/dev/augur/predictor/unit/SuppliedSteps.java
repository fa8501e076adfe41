package dev.augur.predictor.unit;

import dev.augur.engine.bind.Binder;
import dev.augur.engine.bind.Bound;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Control;
import dev.augur.engine.store.Call;
import dev.augur.engine.store.Outcome;
import dev.augur.engine.store.Result;
import dev.augur.engine.value.Dialect;
import dev.augur.predictor.rerun.Footprint;
import dev.augur.predictor.rerun.Step;
import dev.augur.trace.Event;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes the steps, such as BEGIN, that a unit needs and the recording only implies. */
final class SuppliedSteps {
  private final Binder binder;
  private final Map<String, Bound> bound = new HashMap<>();

  SuppliedSteps(Dialect dialect) {
    binder = new Binder(dialect);
  }

  /** The step as it runs inside a transaction that it does not end. */
  Step insideTransaction(Step step) {
    Outcome own = step.outcome();
    return new Step(
        step.number(),
        step.statement(),
        step.bound(),
        step.footprint(),
        step.call(),
        new Outcome(own.result(), own.reads(), own.writes(), false),
        step.before(),
        step.settings(),
        true,
        step.namedLocks(),
        step.definesTemporary(),
        step.fidelity(),
        step.reason());
  }

  /** A step with its neighbour's number, times and settings. It touches no table. */
  Step beside(Step neighbour, String sql) {
    Event.Statement real = neighbour.statement();
    Event.Statement statement =
        new Event.Statement(
            real.session(),
            real.sent(),
            real.time(),
            sql,
            List.of(),
            Result.OK.toResponse(),
            real.context());
    Bound own =
        bound.computeIfAbsent(sql, unused -> binder.bind(sql, null, neighbour.before().catalog()));
    Command command = own.shape().command();
    Call call = neighbour.call().withCommand(command).withLiterals(own.literals());
    return new Step(
        neighbour.number(),
        statement,
        own,
        Footprint.NONE,
        call.withPreferred(null),
        new Outcome(Result.OK, List.of(), List.of(), command instanceof Control.Commit),
        neighbour.before(),
        neighbour.settings(),
        command instanceof Control.Begin,
        neighbour.namedLocks(),
        false,
        Step.Fidelity.EXACT,
        null);
  }
}
