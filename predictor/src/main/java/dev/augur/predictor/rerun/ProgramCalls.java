package dev.augur.predictor.rerun;

import dev.augur.engine.bind.Bound;
import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Control;
import dev.augur.engine.store.Outcome;
import dev.augur.engine.store.Result;
import dev.augur.engine.store.ServerValues;
import dev.augur.engine.store.Session;
import dev.augur.engine.store.Store;
import dev.augur.engine.value.NotModelled;
import dev.augur.trace.Event;
import dev.augur.trace.Trace;
import dev.augur.trace.WebRequest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The calls of stored programs in a trace, and the statements that each turned out to send. */
final class ProgramCalls {
  private final Map<Integer, List<Event.Statement>> sent = new HashMap<>();
  private final Map<List<Object>, ServerValues> serverValues = new HashMap<>();
  private final boolean enabled;

  /**
   * A trace with each call replaced by its statements.
   *
   * @param recordedIndex from the index of one of its events to that of the recorded one
   */
  record Expansion(Trace trace, IntUnaryOperator recordedIndex) {}

  /** Unless it is enabled, it runs no call. */
  ProgramCalls(boolean enabled) {
    this.enabled = enabled;
  }

  /** The same when another order is tried, so that the statement takes the same keys. */
  ServerValues serverValues(int event, int position, String sql, long now) {
    return serverValues.computeIfAbsent(
        List.of(event, position, sql), unused -> ServerValues.recorded(now, 0));
  }

  /**
   * Runs the statement if it is the call of a program that can be run, and otherwise gives null.
   */
  @Nullable Outcome run(
      KnownStatements statements, int event, Bound bound, Store store, Session session) {
    Event.Statement statement = (Event.Statement) statements.timeline().event(event);
    boolean mayCall =
        enabled
            && bound.command() instanceof Command.Unmodelled
            && !session.catalog().routines().isEmpty();
    ProgramCall call =
        mayCall
            ? ProgramCall.of(bound.sql(), statement.context().database(), session.catalog())
            : null;
    if (call == null) {
      return null;
    }
    sent.remove(event);
    try {
      List<ProgramRun.Sent> parts =
          new ProgramRun(statements, store.copy().session(session.number()), event, statement)
              .run(call);
      parts.forEach(part -> session.force(part.call()));
      sent.put(event, labelled(parts, bound.comments(), event));
      return new Outcome(Result.OK, List.of(), List.of(), false);
    } catch (ProgramRun.Waits waits) {
      return new Outcome(new Result.Blocked(waits.holder), List.of(), List.of(), false);
    } catch (NotModelled unknown) {
      return null;
    }
  }

  /** Each part has the call's comments. A call of several transactions is at least one request. */
  private static List<Event.Statement> labelled(
      List<ProgramRun.Sent> parts, List<String> comments, int event) {
    List<Event.Statement> statements = parts.stream().map(ProgramRun.Sent::statement).toList();
    long transactions =
        parts.stream()
            .filter(
                part ->
                    !part.statement().context().inTransaction()
                        && (!part.call().command().accesses().isEmpty()
                            || part.call().command() instanceof Control.Commit))
            .count();
    boolean unlabelled =
        transactions > 1
            && comments.stream().noneMatch(comment -> comment.contains("request_id"))
            && statements.get(0).request() == WebRequest.NONE;
    String suffix =
        Stream.concat(
                comments.stream(),
                unlabelled ? Stream.of("/*request_id='call-" + event + "'*/") : Stream.empty())
            .map(comment -> "\n" + comment)
            .collect(Collectors.joining());
    return statements.stream()
        .map(
            part ->
                new Event.Statement(
                    part.session(),
                    part.sent(),
                    part.time(),
                    part.sql() + suffix,
                    List.of(),
                    part.response(),
                    part.context(),
                    part.request(),
                    part.frames()))
        .toList();
  }

  /** Null if no call was run. */
  @Nullable Expansion expand(Trace trace) {
    if (sent.isEmpty()) {
      return null;
    }
    List<Event> events = new ArrayList<>();
    List<Integer> origins = new ArrayList<>();
    for (int at = 0; at < trace.events().size(); at++) {
      List<? extends Event> parts =
          sent.containsKey(at) ? sent.get(at) : List.of(trace.events().get(at));
      events.addAll(parts);
      origins.addAll(Collections.nCopies(parts.size(), at));
    }
    return new Expansion(
        new Trace(trace.server(), trace.databases(), events, trace.requests(), trace.finished()),
        origins::get);
  }
}
