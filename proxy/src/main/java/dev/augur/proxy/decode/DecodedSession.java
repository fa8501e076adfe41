package dev.augur.proxy.decode;

import dev.augur.proxy.session.AgentFrames;
import dev.augur.proxy.session.Passwords;
import dev.augur.proxy.session.SessionState;
import dev.augur.proxy.session.SqlText;
import dev.augur.proxy.wire.Capability;
import dev.augur.proxy.wire.Payload;
import dev.augur.proxy.wire.ResultColumn;
import dev.augur.trace.Cell;
import dev.augur.trace.Context;
import dev.augur.trace.Event;
import dev.augur.trace.Response;
import dev.augur.trace.WebRequest;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one connection's exchanges share, and the one place where its statements become events. */
final class DecodedSession {
  private final int number;
  private final Shared shared;
  private final SessionState state;
  private final List<String> doubts = new ArrayList<>();
  private long capabilities;
  private long now;
  private boolean open;

  DecodedSession(int number, Shared shared) {
    this.number = number;
    this.shared = shared;
    this.state = new SessionState(shared.globals(), doubts::add);
  }

  Shared shared() {
    return shared;
  }

  SessionState state() {
    return state;
  }

  long capabilities() {
    return capabilities;
  }

  boolean agreedOn(Capability capability) {
    return capability.in(capabilities);
  }

  void agreeOn(long agreed) {
    capabilities = agreed;
  }

  long now() {
    return now;
  }

  void advanceTo(long time) {
    now = time;
  }

  boolean isOpen() {
    return open;
  }

  /** A first login opens the session, and a later one resets it. */
  void loggedIn(String collation, @Nullable String database, int status) {
    state.logIn(collation, database, status);
    shared
        .sink()
        .event(
            open
                ? new Event.Reset(number, now)
                : new Event.Open(number, now, agreedOn(Capability.FOUND_ROWS), collation));
    open = true;
  }

  void reset(int status) {
    state.reset(status);
    shared.sink().event(new Event.Reset(number, now));
  }

  void pinged() {
    shared.sink().event(new Event.Ping(number, now));
  }

  void gap(String reason) {
    shared.sink().event(new Event.Gap(number, now, reason));
  }

  void closed() {
    if (open) {
      shared.sink().event(new Event.Close(number, now));
    }
  }

  String sql(Payload payload) {
    return SqlText.read(payload, state.characterSet(), state.backslashEscapes());
  }

  ResultColumn column(Payload payload) {
    return ResultColumn.read(payload, capabilities, shared.collations(), state.characterSet());
  }

  void record(long sent, String sql, List<Cell> parameters, Answer result) {
    shared.sink().event(statement(sent, sql, parameters, result));
    if (!doubts.isEmpty()) {
      doubts.forEach(this::gap);
      doubts.clear();
    }
  }

  Event.Statement statement(long sent, String sentSql, List<Cell> parameters, Answer result) {
    AgentFrames labelled = AgentFrames.in(sentSql, state.backslashEscapes());
    String sql = labelled.sql();
    Response response = result.response();
    String redacted = Passwords.redact(sql, state.backslashEscapes());
    Context context = state.after(sql, parameters, response, result.status());
    if (redacted != null) {
      return new Event.Statement(
          number,
          sent,
          now,
          redacted,
          Passwords.redacted(parameters.size()),
          Passwords.redact(response),
          context);
    }
    boolean secret = response instanceof Response.Rows && Passwords.areShownBy(sql);
    return new Event.Statement(
        number,
        sent,
        now,
        sql,
        parameters,
        secret ? Passwords.redact(response) : response,
        context,
        WebRequest.NONE,
        labelled.frames());
  }
}
