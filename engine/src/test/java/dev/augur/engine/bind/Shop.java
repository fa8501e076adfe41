package dev.augur.engine.bind;

import dev.augur.engine.ddl.Ddl;
import dev.augur.engine.schema.Catalog;
import dev.augur.engine.sql.Command;
import dev.augur.engine.value.Dialect;
import dev.augur.trace.Cell;
import dev.augur.trace.Context;
import dev.augur.trace.Event;
import dev.augur.trace.IsolationLevel;
import dev.augur.trace.Response;
import java.util.List;

/** A small schema, and a binder for it. */
public final class Shop {
  private final Binder binder;
  private Catalog catalog;

  public Shop(Dialect dialect) {
    binder = new Binder(dialect);
    catalog = new Catalog(dialect).withDatabase("shop", dialect.serverCollation());
    change(
        "CREATE TABLE users (id INT PRIMARY KEY, email VARCHAR(40), name VARCHAR(40), age INT,"
            + " UNIQUE by_email (email), KEY by_name (name, age))");
    change(
        "CREATE TABLE orders (id INT PRIMARY KEY, user_id INT, state TINYINT, total INT,"
            + " placed DATE, KEY by_state (state), KEY by_user (user_id),"
            + " KEY by_user_state (user_id, state), KEY by_placed (placed))");
    change("CREATE TABLE log (line TEXT)");
    change("CREATE VIEW adults AS SELECT id, name FROM users WHERE age >= 18");
  }

  public Shop() {
    this(Dialect.MARIADB);
  }

  public void change(String sql) {
    catalog = Ddl.apply(catalog, "shop", sql).catalog();
  }

  public Bound bind(String sql, Cell... parameters) {
    Context context = new Context("shop", IsolationLevel.REPEATABLE_READ, true, true, false, null);
    Response response = new Response.Count(0, 0);
    return binder.bind(
        new Event.Statement(1, 0, 0, sql, List.of(parameters), response, context), catalog);
  }

  public Command command(String sql) {
    return bind(sql).command();
  }
}
