package dev.augur.predictor.rerun;

import dev.augur.engine.bind.Bound;
import dev.augur.engine.ddl.ProgramBody;
import dev.augur.engine.schema.Routine;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Expression;
import dev.augur.engine.store.Call;
import dev.augur.engine.store.Result;
import dev.augur.engine.store.Session;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.SqlError;
import dev.augur.engine.value.SqlType;
import dev.augur.engine.value.Value;
import dev.augur.trace.Cell;
import dev.augur.trace.Context;
import dev.augur.trace.ErrorCodes;
import dev.augur.trace.Event;
import dev.augur.trace.Response;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Runs one call of a stored program, and gives the statements that it sent, as if a client had.
 *
 * <p>A procedure is not atomic: its statements race like an application's. So it is not run as one
 * step. The rerun puts these statements in the place of the call, and all that follows treats the
 * program as more of the application.
 */
final class ProgramRun {
  private static final int MOST_STEPS = 100_000;
  private static final int DEEPEST_CALL = 20;

  /** No label can be this: it leaves the whole program. */
  private static final String RETURN = " ";

  private final KnownStatements statements;
  private final Session session;
  private final int event;
  private final Event.Statement recorded;
  private final Deque<Response.Rows> resultSets = new ArrayDeque<>();
  private final List<Sent> sent = new ArrayList<>();
  private int steps;
  private int depth;
  private Value returned = Value.NULL;
  private boolean catchesErrors;
  private boolean catchesNotFound;

  /** One statement of the program. */
  record Sent(Call call, Event.Statement statement) {}

  /** A statement of the program would wait for that session. */
  static final class Waits extends RuntimeException {
    private static final long serialVersionUID = 1;
    final int holder;

    Waits(int holder) {
      super(null, null, false, false);
      this.holder = holder;
    }
  }

  /** The session is changed as the program runs, so it should be a copy. */
  ProgramRun(KnownStatements statements, Session session, int event, Event.Statement recorded) {
    this.statements = statements;
    this.session = session;
    this.event = event;
    this.recorded = recorded;
  }

  /** Throws {@link NotModelled} unless the program can be run and ends as its response shows. */
  List<Sent> run(ProgramCall call) {
    Response response = recorded.response();
    boolean function = call.routine().kind() == Routine.Kind.FUNCTION;
    if (!function) {
      (response instanceof Response.Several several ? several.parts() : List.of(response))
          .stream()
              .filter(Response.Rows.class::isInstance)
              .forEach(rows -> resultSets.add((Response.Rows) rows));
    }
    Response last =
        response instanceof Response.Several several
            ? several.parts().get(several.parts().size() - 1)
            : response;
    // A function is a part of the statement that calls it, and commits with that.
    boolean wraps = function && !session.inTransaction() && session.settings().autocommit();
    String database = call.routine().name().database();
    try {
      if (wraps) {
        send("BEGIN", database);
      }
      call(call, recorded.context().database(), new ProgramVariables(session.settings().dialect()));
      if (wraps) {
        send("COMMIT", database);
      }
      requireAsRecorded(
          function
              ? last instanceof Response.Rows rows
                  && rows.rows().equals(List.of(List.of(returnedCell())))
              : last instanceof Response.Count);
    } catch (SqlError error) {
      requireAsRecorded(
          !function
              && !catchesErrors
              && last instanceof Response.Failure failure
              && failure.code() == error.code());
    }
    requireAsRecorded(resultSets.isEmpty());
    return sent;
  }

  private Cell returnedCell() {
    return SqlType.of(returned, session.settings().dialect()).toCell(returned);
  }

  private static void requireAsRecorded(boolean agrees) {
    if (!agrees) {
      throw new NotModelled("a stored program that ends otherwise than its response shows");
    }
  }

  private void call(ProgramCall call, @Nullable String callersDatabase, ProgramVariables callers) {
    ProgramBody.Signed program = ProgramBody.of(call.routine(), session.catalog());
    List<ProgramBody.Parameter> parameters = program.parameters();
    if (++depth > DEEPEST_CALL || parameters.size() != call.arguments().size()) {
      throw new NotModelled("a call that nests too deep, or has the wrong arguments");
    }
    ProgramVariables own = new ProgramVariables(session.settings().dialect());
    for (int at = 0; at < parameters.size(); at++) {
      ProgramBody.Parameter parameter = parameters.get(at);
      own.declare(
          parameter.name(),
          parameter.type(),
          parameter.in() ? value(call.arguments().get(at), callersDatabase, callers) : Value.NULL);
    }
    perform(program.body(), call.routine().name().database(), own);
    if (program.returns() != null) {
      returned = program.returns().assign(returned, session.settings().dialect());
    }
    for (int at = 0; at < parameters.size(); at++) {
      String target = call.arguments().get(at);
      Value value = own.get(parameters.get(at).name());
      if (parameters.get(at).out() && target.startsWith("@")) {
        send("SET " + target + " = " + value.sql(), callersDatabase);
      } else if (parameters.get(at).out()) {
        callers.set(target.toLowerCase(Locale.ROOT), value);
      }
    }
    depth--;
  }

  /** Returns the label that is being left, if any. */
  private @Nullable String perform(
      List<ProgramBody.Step> body, String database, ProgramVariables variables) {
    for (ProgramBody.Step step : body) {
      if (++steps > MOST_STEPS) {
        throw new NotModelled("a stored program of more than 100,000 steps");
      }
      String left = perform(step, database, variables);
      if (left != null) {
        return left;
      }
    }
    return null;
  }

  private @Nullable String perform(
      ProgramBody.Step step, String database, ProgramVariables variables) {
    if (step instanceof ProgramBody.Branch branch) {
      return perform(
          value(branch.conditionSql(), database, variables).isTrue()
              ? branch.then()
              : branch.otherwise(),
          database,
          variables);
    } else if (step instanceof ProgramBody.Labelled block) {
      String left;
      do {
        left = perform(block.body(), database, variables);
      } while (left == null && block.loops() && !block.body().isEmpty());
      return block.label().equals(left) ? null : left;
    } else if (step instanceof ProgramBody.Leave leave) {
      return leave.label();
    } else if (step instanceof ProgramBody.Return done) {
      returned = value(done.valueSql(), database, variables);
      return RETURN;
    } else if (step instanceof ProgramBody.Declare declare) {
      variables.declare(
          declare.name(), declare.type(), value(declare.valueSql(), database, variables));
    } else if (step instanceof ProgramBody.Assign assign) {
      variables.set(assign.name(), value(assign.valueSql(), database, variables));
    } else if (step instanceof ProgramBody.Fetch fetch) {
      fetch(fetch, database, variables);
    } else if (step instanceof ProgramBody.Handler handler) {
      catchesErrors = true;
      catchesNotFound |= handler.catchesNotFound();
    } else if (step instanceof ProgramBody.Sql statement) {
      statement(statement.sql(), database, variables);
    } else {
      throw new SqlError(ErrorCodes.SIGNALLED, "SIGNAL");
    }
    return null;
  }

  private void statement(String sql, String database, ProgramVariables variables) {
    ProgramCall inner =
        sql.regionMatches(true, 0, "CALL", 0, 4)
            ? ProgramCall.of(sql, database, session.catalog())
            : null;
    if (inner != null) {
      call(inner, database, variables);
    } else if (send(variables.writtenInto(sql), database) instanceof Result.Rows) {
      requireAsRecorded(!resultSets.isEmpty());
      Sent query = sent.remove(sent.size() - 1);
      sent.add(new Sent(query.call(), query.statement().withResponse(resultSets.remove())));
    }
  }

  private void fetch(ProgramBody.Fetch fetch, String database, ProgramVariables variables) {
    List<Value[]> rows = rows(variables.writtenInto(fetch.sql()), database);
    if (rows.size() > 1) {
      throw new SqlError(ErrorCodes.TOO_MANY_ROWS, "Result consisted of more than one row");
    }
    if (rows.isEmpty() ? catchesNotFound : rows.get(0).length != fetch.variables().size()) {
      throw new NotModelled("a handler that runs, or INTO with the wrong number of variables");
    }
    for (int at = 0; at < fetch.variables().size() && !rows.isEmpty(); at++) {
      variables.set(fetch.variables().get(at), rows.get(0)[at]);
    }
  }

  private Value value(String sql, @Nullable String database, ProgramVariables variables) {
    return rows("SELECT " + variables.writtenInto(sql), database).get(0)[0].current();
  }

  /** A query that only computes is the program's own business, and is not listed. */
  private List<Value[]> rows(String sql, @Nullable String database) {
    if (!(send(sql, database) instanceof Result.Rows result)) {
      throw new NotModelled("a query without a result");
    }
    Command.Data query = (Command.Data) sent.get(sent.size() - 1).call().command();
    if (query.accesses().isEmpty()
        && query.expressions().stream().noneMatch(Expression::needsStore)) {
      sent.remove(sent.size() - 1);
    }
    return result.rows();
  }

  private Result send(String sql, @Nullable String database) {
    Context outer = recorded.context();
    Bound bound = statements.bind(sql, database, session.settings().dialect(), session.catalog());
    Call call =
        new Call(
            bound.command(),
            bound.literals(),
            outer.isolation(),
            statements
                .programs()
                .serverValues(event, sent.size(), sql, statements.clockAt(recorded)),
            0);
    Result result = session.execute(call).result();
    if (result instanceof Result.Blocked blocked) {
      throw new Waits(blocked.holder());
    }
    Context context =
        new Context(
            database,
            outer.isolation(),
            true,
            session.settings().autocommit(),
            session.inTransaction(),
            outer.unit());
    sent.add(
        new Sent(
            call,
            new Event.Statement(
                recorded.session(),
                sent.isEmpty() ? recorded.sent() : recorded.time(),
                recorded.time(),
                sql,
                List.of(),
                result.toResponse(),
                context,
                recorded.request(),
                recorded.frames())));
    if (result instanceof Result.Failed failed) {
      throw new SqlError(failed.code(), failed.message());
    }
    return result;
  }
}
