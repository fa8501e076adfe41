package dev.augur.engine.evaluate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.engine.bind.Binder;
import dev.augur.engine.bind.Bound;
import dev.augur.engine.sql.Command;
import dev.augur.engine.store.Call;
import dev.augur.engine.store.Outcome;
import dev.augur.engine.store.ServerValues;
import dev.augur.engine.store.Session;
import dev.augur.engine.store.SessionSettings;
import dev.augur.engine.store.State;
import dev.augur.engine.store.Store;
import dev.augur.engine.value.Dialect;
import dev.augur.engine.value.NotModelled;
import dev.augur.engine.value.Value;
import dev.augur.trace.Cell;
import dev.augur.trace.Database;
import dev.augur.trace.IsolationLevel;
import dev.augur.trace.Response;
import dev.augur.trace.Server;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs SQL text on a store with one session, and checks that its shape renders it faithfully. */
final class StoreRunner {
  private final String database;
  private final Map<Dialect, Binder> binders = new HashMap<>();
  private final Session session;
  private int calls;

  StoreRunner(Server server, String database) {
    this.database = database;
    Dialect dialect = Dialect.of(server);

    Database empty = new Database(database, "utf8mb4_general_ci", List.of(), List.of());
    session = new Store(State.of(server, List.of(empty))).open(SessionSettings.of(dialect, true));
  }

  Outcome run(String sql, Response.Rows preferred) {
    Binder binder = binders.computeIfAbsent(session.settings().dialect(), Binder::new);
    Bound bound = binder.bind(sql, database, session.catalog());
    if (bound.command() instanceof Command.Unmodelled unmodelled) {
      throw new NotModelled(unmodelled.reason());
    }
    if (bound.command() instanceof Command.Data) {
      Bound rendered = binder.bind(bound.sql(), database, session.catalog());
      assertThat(rendered.shape()).as(sql).isSameAs(bound.shape());
      assertThat(rendered.literals()).as(sql).isEqualTo(bound.literals());
    }
    ServerValues values = ServerValues.recorded(1_700_000_000_000_000L + ++calls, 0);
    IsolationLevel level = IsolationLevel.REPEATABLE_READ;
    return session.execute(
        new Call(bound.command(), bound.literals(), level, values, calls, preferred));
  }

  /** Rows as lists of text, with null for NULL; a count; or an error's code. */
  Object answer(String sql, List<List<String>> preferred) {
    Response response = run(sql, preferred == null ? null : rows(preferred)).result().toResponse();
    if (response instanceof Response.Rows rows) {
      return rows.rows().stream().map(row -> row.stream().map(StoreRunner::text).toList()).toList();
    }
    return response instanceof Response.Count count
        ? count.affected()
        : "error " + ((Response.Failure) response).code();
  }

  private static String text(Cell cell) {
    return Value.of(cell).isNull() ? null : Value.of(cell).text();
  }

  private static Response.Rows rows(List<List<String>> rows) {
    return new Response.Rows(
        Collections.nCopies(rows.isEmpty() ? 0 : rows.get(0).size(), ""),
        rows.stream()
            .map(
                row ->
                    row.stream()
                        .map(text -> text == null ? Cell.NULL : new Cell.Text(text))
                        .toList())
            .toList());
  }
}
