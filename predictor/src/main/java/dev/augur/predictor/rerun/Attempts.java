package dev.augur.predictor.rerun;

import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Control;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.sql.Output;
import dev.augur.engine.sql.SessionFunction;
import dev.augur.engine.store.Call;
import dev.augur.engine.store.Outcome;
import dev.augur.engine.store.Result;
import dev.augur.engine.store.Session;
import dev.augur.engine.store.Store;
import dev.augur.engine.value.NotModelled;
import dev.augur.trace.Cell;
import dev.augur.trace.Context;
import dev.augur.trace.Event;
import dev.augur.trace.Response;
import java.util.List;

/** Makes one statement do on the store what its response shows that it did on the server. */
final class Attempts {
  private static final Outcome NOTHING = new Outcome(Result.OK, List.of(), List.of(), false);

  private final Store store;
  private final Session session;
  private final Responses responses;
  private final Event.Statement statement;
  private final Footprint footprint;
  private final boolean force;

  Attempts(
      Store store,
      Session session,
      Responses responses,
      Event.Statement statement,
      Footprint footprint,
      boolean force) {
    this.store = store;
    this.session = session;
    this.responses = responses;
    this.statement = statement;
    this.footprint = footprint;
    this.force = force;
  }

  /** The outcome is {@link Result.Blocked}, with nothing changed, if the call has to wait. */
  Attempt run(Call call) {
    Response response = statement.response();
    if (response instanceof Response.Failure failure
        && !RecordedErrors.isCausedByData(failure, call.command())) {
      return refused(call, failure);
    }
    if (call.command() instanceof Command.Unmodelled unmodelled) {
      return unsupported(call, unmodelled.explanation());
    }
    if (isRefusedLock(call.command(), response)) {
      return new Attempt(call, NOTHING, Step.Fidelity.REFUSED, "the named lock was taken");
    }
    Attempt attempt;
    try {
      attempt = compared(call);
    } catch (NotModelled gap) {
      return unsupported(call, NotModelled.explanation(gap.reason()));
    }
    if (response instanceof Response.Unseen unseen) {
      return attempt.judged(
          Step.Fidelity.UNSUPPORTED, "its response was not seen: " + unseen.reason());
    }
    return attempt;
  }

  private Attempt compared(Call call) {
    Response response = statement.response();
    if (response instanceof Response.Failure || returnsMadeValues(call.command())) {
      // A write that failed on the server must leave no trace, and one that reveals what the
      // server made must store the truth. So these are tried on a copy first.
      Outcome rehearsal = execute(store.copy().session(session.number()), call);
      boolean matches = !rehearsal.isBlocked() && responses.match(rehearsal.result(), response);
      if (!matches && !rehearsal.isBlocked() && response instanceof Response.Failure) {
        return mismatch(call, new Outcome(rehearsal.result(), rehearsal.reads(), List.of(), false));
      }
    }
    Outcome outcome = execute(session, call);
    if (outcome.isBlocked()
        || response instanceof Response.Unseen
        || !isCompared(call.command(), outcome)
        || responses.match(outcome.result(), response)) {
      return new Attempt(call, outcome, Step.Fidelity.EXACT, null);
    }
    if (call.command() instanceof Command.Select && response instanceof Response.Rows rows) {
      // Where SQL leaves the choice of rows open, the server may have chosen others.
      Call preferring = call.withPreferred(rows);
      Outcome second = footprint.usesSession() ? outcome : execute(session, preferring);
      if (responses.match(second.result(), response)) {
        return new Attempt(preferring, second, Step.Fidelity.EXACT, null);
      }
    }
    return mismatch(call, outcome);
  }

  private Outcome execute(Session on, Call call) {
    return force ? on.force(call) : on.execute(call);
  }

  /** What SHOW or DDL answers, or a query of the server's own settings, is nothing to the data. */
  private boolean isCompared(Command command, Outcome outcome) {
    return command instanceof Command.Data
        ? footprint.touchesTables() || footprint.usesSession()
        : outcome.result() instanceof Result.Failed
            || statement.response() instanceof Response.Failure;
  }

  private Attempt mismatch(Call call, Outcome outcome) {
    String difference = Responses.difference(outcome.result(), statement.response());
    return new Attempt(call, outcome, Step.Fidelity.MISMATCH, difference);
  }

  /** Leaves the data as it was, and does to the transaction what the error did. */
  Attempt refused(Call call, Response.Failure failure) {
    Result failed = new Result.Failed(failure.code(), failure.message());
    String reason = "the server answered with error " + failure.code();
    if (RecordedErrors.rollsBackTransaction(failure, session.settings().dialect())) {
      Call rollback = call.withCommand(Control.Rollback.PLAIN);
      session.force(rollback);
      return new Attempt(
          rollback,
          new Outcome(failed, List.of(), List.of(), false),
          Step.Fidelity.REFUSED,
          reason);
    }
    if (call.command() instanceof Command.Unmodelled unmodelled && unmodelled.touchesAny()) {
      // A stored program keeps what it did before it failed.
      return unsupported(call, unmodelled.explanation());
    }
    boolean committed =
        RecordedErrors.commits(failure, call.command())
            && session.force(call.withCommand(new Control.Administer())).committed();
    return new Attempt(
        call, new Outcome(failed, List.of(), List.of(), committed), Step.Fidelity.REFUSED, reason);
  }

  /** Skips the call, and follows the server's flags in whatever it did to the transaction. */
  private Attempt unsupported(Call call, String why) {
    Context context = statement.context();
    boolean committed = false;
    boolean flagsTell =
        context.autocommit()
            && !(statement.response() instanceof Response.Failure)
            && !(statement.response() instanceof Response.Unseen);
    if (flagsTell && session.inTransaction() && !context.inTransaction()) {
      committed = session.force(call.withCommand(Control.Commit.PLAIN)).committed();
    } else if (flagsTell && !session.inTransaction() && context.inTransaction()) {
      session.force(call.withCommand(Control.Begin.PLAIN));
    }
    Outcome outcome = committed ? new Outcome(Result.OK, List.of(), List.of(), true) : NOTHING;
    return new Attempt(call, outcome, Step.Fidelity.UNSUPPORTED, why);
  }

  private static boolean isRefusedLock(Command command, Response response) {
    return command instanceof Command.Select select
        && select.outputs().size() == 1
        && select.outputs().get(0).expression() instanceof Expression.SessionCall lock
        && lock.function() == SessionFunction.GET_LOCK
        && response instanceof Response.Rows rows
        && rows.rows().equals(List.of(List.of(new Cell.Text("0"))));
  }

  private static boolean returnsMadeValues(Command command) {
    if (command instanceof Command.Insert insert) {
      for (Output output : insert.returning()) {
        if (!RecordedKeys.isKey(output)) {
          return true;
        }
      }
    }
    return false;
  }
}
