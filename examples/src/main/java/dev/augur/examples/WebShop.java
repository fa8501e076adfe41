package dev.augur.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.Executors;

/**
 * A web shop that is right for one customer at a time. When two orders overlap, it sells its last
 * lamp twice. Vouchers look just as careless, but are safe.
 */
public final class WebShop {
  private static final String STOCK = "SELECT stock FROM product WHERE name = ?";

  private final String url;
  private final boolean locking;

  /** With {@code locking}, an order reads the stock with FOR UPDATE, which is the fix. */
  public WebShop(String url, boolean locking) {
    this.url = url;
    this.locking = locking;
  }

  /** Arguments: a JDBC URL, then {@code set-up} or the port to serve on. */
  public static void main(String[] arguments) throws IOException, SQLException {
    if (arguments.length != 2 || !arguments[1].matches("set-up|\\d+")) {
      throw new IllegalArgumentException("usage: WebShop JDBC_URL set-up|PORT");
    }
    WebShop shop = new WebShop(arguments[0], false);
    if (arguments[1].equals("set-up")) {
      shop.setUp();
    } else {
      shop.serve(Integer.parseInt(arguments[1]), 4);
    }
  }

  public void setUp() throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute("DROP TABLE IF EXISTS product, purchase, voucher");
      statement.execute("CREATE TABLE product (name VARCHAR(20) PRIMARY KEY, stock INT NOT NULL)");
      statement.execute(
          "CREATE TABLE purchase (id INT AUTO_INCREMENT PRIMARY KEY, item VARCHAR(20), made DATETIME)");
      statement.execute("CREATE TABLE voucher (code VARCHAR(20) PRIMARY KEY)");
      statement.execute("INSERT INTO product VALUES ('lamp', 1), ('chair', 12)");
      statement.execute("INSERT INTO voucher VALUES ('welcome')");
    }
  }

  /** Port 0 asks for any free port. */
  public HttpServer serve(int port, int threads) throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
    server.setExecutor(Executors.newFixedThreadPool(threads));
    server.createContext("/", this::handle);
    server.start();
    return server;
  }

  private void handle(HttpExchange exchange) throws IOException {
    String route = exchange.getRequestMethod() + " " + exchange.getRequestURI().getPath();
    String argument = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    int status;
    try (Connection connection = DriverManager.getConnection(url)) {
      connection.setAutoCommit(false);
      status =
          switch (route) {
            case "GET /" ->
                number(connection, "SELECT SUM(stock > ?) FROM product", 0) > 0 ? 200 : 410;
            case "POST /order" -> order(connection, argument);
            case "POST /redeem" -> redeem(connection, argument);
            default -> 404;
          };
      connection.commit();
    } catch (SQLException failure) {
      status = 500;
    }
    exchange.sendResponseHeaders(status, -1);
    exchange.close();
  }

  private int order(Connection connection, String product) throws SQLException {
    int stock = number(connection, locking ? STOCK + " FOR UPDATE" : STOCK, product);
    if (stock == 0) {
      return 409;
    }
    change(connection, "UPDATE product SET stock = ? WHERE name = ?", stock - 1, product);
    change(connection, "INSERT INTO purchase (item, made) VALUES (?, NOW())", product);
    return 201;
  }

  /** No recording shows that the count is checked, so only the application can clear this code. */
  private static int redeem(Connection connection, String code) throws SQLException {
    if (number(connection, "SELECT COUNT(*) FROM voucher WHERE code = ?", code) == 0
        || change(connection, "DELETE FROM voucher WHERE code = ?", code) == 0) {
      return 409;
    }
    change(connection, "INSERT INTO purchase (item, made) VALUES (?, NOW())", "gift");
    return 201;
  }

  private static int number(Connection connection, String sql, Object... values)
      throws SQLException {
    try (PreparedStatement query = prepare(connection, sql, values);
        ResultSet row = query.executeQuery()) {
      return row.next() ? row.getInt(1) : 0;
    }
  }

  private static int change(Connection connection, String sql, Object... values)
      throws SQLException {
    try (PreparedStatement statement = prepare(connection, sql, values)) {
      return statement.executeUpdate();
    }
  }

  private static PreparedStatement prepare(Connection connection, String sql, Object... values)
      throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql);
    for (int index = 0; index < values.length; index++) {
      statement.setObject(index + 1, values[index]);
    }
    return statement;
  }
}
