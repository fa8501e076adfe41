package dev.augur.cli.text;

import dev.augur.trace.InputException;
import java.net.InetSocketAddress;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An application's JDBC URL.
 *
 * @param scheme up to the host
 * @param rest from the slash before the database; it may hold a password
 */
public record JdbcUrl(String scheme, String host, int port, String database, String rest) {
  private static final Pattern FORM =
      Pattern.compile(
          "(?<scheme>jdbc:(?:mysql|mariadb)://)(?<host>[\\w.-]+|\\[[\\w:.%]+])(?::(?<port>\\d{1,5}))?"
              + "(?<rest>/(?<database>[^/?]+)(?:\\?.*)?)");
  private static final int DEFAULT_PORT = 3306;

  public static JdbcUrl parse(String text) {
    Matcher url = FORM.matcher(text);
    if (!url.matches()) {
      // The URL is not quoted, since it may hold a password.
      throw new InputException("the JDBC URL must begin as jdbc:mysql://HOST:PORT/DATABASE does");
    }
    return new JdbcUrl(
        url.group("scheme"),
        url.group("host").replaceAll("[\\[\\]]", ""),
        url.group("port") == null ? DEFAULT_PORT : Integer.parseInt(url.group("port")),
        url.group("database"),
        url.group("rest"));
  }

  /** The same database and options, behind a proxy. */
  public String through(InetSocketAddress proxy) {
    String address = proxy.getAddress().getHostAddress();
    return scheme
        + (address.contains(":") ? "[" + address + "]" : address)
        + ":"
        + proxy.getPort()
        + rest;
  }
}
