package dev.augur.confirm.race;

import dev.augur.confirm.result.Confirmation;
import dev.augur.proxy.RecorderOptions;
import dev.augur.proxy.Upstream;
import dev.augur.testkit.TestDatabase;
import dev.augur.testkit.TestServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** A real database, its arena, and actions that are a few lines of JDBC. */
public final class Racetrack implements AutoCloseable {
  final TestServer server = TestServer.shared();
  final TestDatabase database;
  final Arena arena;
  final String address;

  /** Returns whether it did its work. An exception is a crash. */
  public interface Handler {
    boolean handle(Connection connection) throws Exception;
  }

  Racetrack(String... schema) {
    database = server.createDatabase(schema);
    arena =
        Arena.copyOf(
            new Upstream(
                server.host(), server.port(), server.user(), server.password(), null, false),
            List.of(database.name()));
    InetSocketAddress any = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    address = "127.0.0.1:" + arena.listen(any, RecorderOptions.Certificate.GENERATED).getPort();
  }

  Connection connect() throws SQLException {
    return server.connect(address, database.name());
  }

  Action action(String name, Handler handler) {
    return new Action() {
      @Override
      public String name() {
        return name;
      }

      @Override
      public Status perform() {
        try (Connection connection = connect()) {
          return handler.handle(connection)
              ? new Status(Status.Kind.ACCEPTED, "yes")
              : new Status(Status.Kind.REFUSED, "no");
        } catch (Exception failure) {
          return new Status(Status.Kind.CRASHED, "a crash");
        }
      }
    };
  }

  Confirmation twice(Handler handler) {
    Action action = action("one", handler);
    return Contest.settle(arena, List.of(action, action));
  }

  Confirmation race(Handler one, Handler other) {
    return Contest.settle(arena, List.of(action("one", one), action("other", other)));
  }

  /** The count of the last statement. */
  public static int run(Connection connection, String... statements) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      for (String sql : statements) {
        statement.execute(sql);
      }
      return statement.getUpdateCount();
    }
  }

  static String text(Connection connection, String query) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery(query)) {
      row.next();
      return row.getString(1);
    }
  }

  public static int number(Connection connection, String query) throws SQLException {
    return Integer.parseInt(text(connection, query));
  }

  @Override
  public void close() {
    arena.close();
    database.close();
  }
}
