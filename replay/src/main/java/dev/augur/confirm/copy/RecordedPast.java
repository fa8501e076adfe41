package dev.augur.confirm.copy;

import dev.augur.replay.ServerLink;
import dev.augur.replay.plan.ReplayPlan;
import dev.augur.replay.sql.RefusedSql;
import dev.augur.replay.sql.Rewriter;
import dev.augur.trace.Cell;
import dev.augur.trace.ErrorCodes;
import dev.augur.trace.Event;
import dev.augur.trace.Response;
import dev.augur.trace.Trace;
import dev.augur.trace.WebRequest;
import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.Quoting;
import dev.augur.trace.text.Token;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The rows before each request of a trace. They come from running the recorded writes again, not
 * the requests, so that recorded cookies and tokens stay good.
 */
public final class RecordedPast {
  private static final Set<Integer> LOCK_ERRORS =
      Set.of(ErrorCodes.LOCK_WAIT_TIMEOUT, ErrorCodes.DEADLOCK);
  private static final Pattern WRITE =
      Pattern.compile(
          "(?is)(SET STATEMENT .* FOR )?(INSERT|UPDATE|DELETE|REPLACE|WITH|CALL|TRUNCATE|(CREATE|DROP) TEMPORARY)\\b.*");

  private final ScratchCopy copy;
  private final Contents start;
  private final List<RowChange> changes = new ArrayList<>();

  /** For each request that sent SQL, how many of the changes came before it and before its end. */
  private final Map<Integer, Integer> before = new HashMap<>();

  private final Map<Integer, Integer> after = new HashMap<>();
  private final Map<Integer, PastSession> sessions = new HashMap<>();
  private Contents latest;
  private int failures;

  private static final class PastSession {
    final List<Event.Statement> deferred = new ArrayList<>();
    final Set<CopiedTable> uncommitted = new HashSet<>();
    boolean foundRows = true;
    @Nullable ServerLink link;
  }

  /** Runs the trace's writes in the copy, which must hold its snapshot. */
  public RecordedPast(Trace trace, ScratchCopy copy) throws SQLException {
    this.copy = copy;
    start = copy.read();
    latest = start;
    int current = WebRequest.NONE;
    for (Event event : trace.events()) {
      if (event instanceof Event.Statement statement) {
        if (statement.request() != current) {
          after.put(current, catchUp());
          current = statement.request();
          before.putIfAbsent(current, changes.size());
        }
        run(statement);
      } else if (event instanceof Event.Open open) {
        session(open).foundRows = open.foundRows();
      } else if (event instanceof Event.Close || event instanceof Event.Reset) {
        end(session(event));
      }
    }
    after.put(current, catchUp());
    for (PastSession session : sessions.values()) {
      end(session);
    }
  }

  public Contents before(int request) {
    return start.with(changes.subList(0, before.getOrDefault(request, 0)));
  }

  public List<RowChange> changesOf(int request) {
    return changes.subList(before.getOrDefault(request, 0), after.getOrDefault(request, 0));
  }

  /** How many writes that worked in the recording did not work now. */
  public int failures() {
    return failures;
  }

  private int catchUp() throws SQLException {
    Contents now = copy.read();
    changes.addAll(latest.changesTo(now));
    latest = now;
    return changes.size();
  }

  private PastSession session(Event event) {
    return sessions.computeIfAbsent(event.session(), number -> new PastSession());
  }

  private void end(PastSession session) throws SQLException {
    ServerLink link = session.link;
    if (link != null) {
      link.execute(ReplayPlan.RELEASE);
      copy.release(link);
    }
    session.link = null;
    session.deferred.clear();
  }

  private void run(Event.Statement statement) throws SQLException {
    PastSession session = session(statement);
    Gist gist = Gist.of(statement.sql());
    Set<CopiedTable> written = copy.links().written(gist);
    boolean writes = !written.isEmpty() || WRITE.matcher(gist.shape()).matches();
    boolean reads = gist.effect() == Gist.Effect.READ || gist.effect() == Gist.Effect.LOCK;
    if (reads && written.isEmpty() && !gist.shape().matches("(?s).*[^@]@[^@].*")) {
      return;
    }
    session.deferred.add(statement);
    // Most connections only read, and need none here.
    if (session.link == null && !writes) {
      return;
    }
    if (session.link == null) {
      session.link = copy.open(session.foundRows);
      session.link.execute(ReplayPlan.SHORT_WAITS);
    }
    for (Event.Statement next : session.deferred) {
      send(session.link, next, next == statement && writes, gist);
    }
    session.deferred.clear();
    session.uncommitted.addAll(written);
    copy.touched(session.uncommitted);
    if (!statement.context().inTransaction()) {
      session.uncommitted.clear();
    }
  }

  private void send(ServerLink link, Event.Statement statement, boolean writes, Gist gist)
      throws SQLException {
    Response response = statement.response();
    if (response instanceof Response.Failure failure && LOCK_ERRORS.contains(failure.code())) {
      link.execute(failure.code() == ErrorCodes.DEADLOCK ? "ROLLBACK" : "DO 0");
      return;
    }
    try {
      link.execute(writes ? write(statement, gist) : setting(statement));
    } catch (RefusedSql ignored) {
      // What is neither a write nor a setting, such as SHOW, changes no row.
    } catch (SQLException failure) {
      if (ServerLink.isLost(failure)) {
        throw failure;
      }
      failures += writes && !(response instanceof Response.Failure) ? 1 : 0;
    }
  }

  private List<String> setting(Event.Statement statement) {
    return List.of(
        useDatabase(statement),
        new Rewriter(copy.names(), false, false).statement(runnable(statement)).sql(),
        "SET sql_mode = REPLACE(@@sql_mode, 'NO_BACKSLASH_ESCAPES', '')");
  }

  private List<String> write(Event.Statement statement, Gist gist) {
    if (gist.shape().matches("(?i)DROP TABLE.*")) {
      // The copy has the tables as they are today, so one that was dropped is only emptied.
      return copy.links().named(gist.targets()).stream()
          .map(table -> "DELETE FROM " + table.qualified())
          .toList();
    }
    if (!WRITE.matcher(gist.shape()).matches() && gist.effect() != Gist.Effect.READ) {
      throw new RefusedSql("It is no change of rows.");
    }
    long key = statement.response() instanceof Response.Count count ? count.generatedKey() : 0;
    return List.of(
        useDatabase(statement),
        String.format(
                Locale.ROOT,
                "SET timestamp = %d.%06d",
                statement.sent() / 1_000_000,
                statement.sent() % 1_000_000)
            + (key != 0 && gist.names().contains("insert")
                ? ", insert_id = " + Long.toUnsignedString(key)
                : ""),
        copy.detour().sql(runnable(statement), true));
  }

  private String useDatabase(Event.Statement statement) {
    String database = statement.context().database();
    String name = database == null ? copy.names().at(0) : copy.names().of(database);
    if (name == null) {
      throw new RefusedSql("Its database was not recorded.");
    }
    return "USE " + name;
  }

  /** With its parameters written in, for a session in which backslash escapes are on. */
  public static String runnable(Event.Statement statement) {
    String sql = statement.sql();
    boolean escapes = statement.context().backslashEscapes();
    Iterator<Cell> parameters = statement.parameters().iterator();
    StringBuilder text = new StringBuilder();
    int copied = 0;
    for (Token token : Lexer.code(sql, escapes)) {
      boolean parameter = token.kind() == Token.Kind.PARAMETER && parameters.hasNext();
      if (parameter || (!escapes && token.kind() == Token.Kind.STRING)) {
        text.append(sql, copied, token.start());
        text.append(
            parameter
                ? " " + Quoting.literal(parameters.next()) + " "
                : token.text().replace("\\", "\\\\"));
        copied = token.end();
      }
    }
    return text.append(sql, copied, sql.length()).toString();
  }
}
