package dev.augur.proxy;

import dev.augur.trace.InputException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * The server, the login for the snapshot, and how far the server's certificate is trusted.
 *
 * @param authority a PEM file of certificates to verify the server's against
 * @param trusted whether to accept any certificate, or none, from a server that is not on loopback
 */
public record Upstream(
    String host,
    int port,
    String user,
    String password,
    @Nullable Path authority,
    boolean trusted) {
  private static final int LOGIN_TIMEOUT_MILLIS = 10_000;

  static {
    // The driver would print each error, and the user is to see one line.
    System.setProperty("mariadb.logging.disable", "true");
  }

  @SuppressWarnings("AddressSelection") // As a driver does, the relay takes the first address.
  public InetSocketAddress resolve() {
    InetSocketAddress address = new InetSocketAddress(host, port);
    if (address.isUnresolved()) {
      throw new InputException(this + ": unknown host");
    }
    return address;
  }

  public boolean verifies() {
    return authority != null || !(trusted || resolve().getAddress().isLoopbackAddress());
  }

  Connection connect() throws SQLException {
    return connect(new Properties(), new AtomicBoolean(true));
  }

  /**
   * Opens connections under the same rules as the snapshot's, each with further options for the
   * driver. It throws {@link InputException} if it cannot.
   */
  public Function<Properties, Connection> connector() {
    AtomicBoolean offersTls = new AtomicBoolean(true);
    return options -> {
      try {
        return connect(options, offersTls);
      } catch (SQLException failure) {
        throw explain(failure);
      }
    };
  }

  /** Uses TLS if the server offers it, and insists on it if the server must be verified. */
  private Connection connect(Properties options, AtomicBoolean offersTls) throws SQLException {
    if (verifies()) {
      return connect(options, "verify-full");
    }
    try {
      return connect(options, offersTls.get() ? "trust" : "disable");
    } catch (SQLException failure) {
      // The driver has no mode for "if offered".
      if (lacksTls(failure)) {
        offersTls.set(false);
        return connect(options, "disable");
      }
      throw failure;
    }
  }

  /** One line on why the server could not be read. */
  InputException explain(SQLException failure) {
    Throwable root = failure;
    boolean tls = lacksTls(failure);
    while (root.getCause() != null) {
      root = root.getCause();
      tls |= root instanceof SSLException;
    }
    String cause = String.valueOf(root.getMessage()).replaceFirst("^\\(conn=-?\\d+\\) ", "");
    String advice =
        tls && verifies()
            ? "; its certificate must be verified: give --upstream-ca FILE, or --trust-upstream"
            : "";
    return new InputException(
        this + ": " + (lacksTls(failure) ? "the server does not offer TLS" : cause) + advice,
        failure);
  }

  private static boolean lacksTls(SQLException failure) {
    return String.valueOf(failure.getMessage()).contains("ssl not enabled in the server");
  }

  private Connection connect(Properties options, String tlsMode) throws SQLException {
    Properties properties = new Properties();
    properties.putAll(options);
    properties.setProperty("user", user);
    properties.setProperty("password", password);
    properties.setProperty("sslMode", tlsMode);
    if (authority != null) {
      properties.setProperty("serverSslCert", authority.toString());
    }
    properties.setProperty("allowPublicKeyRetrieval", "true");
    properties.setProperty("allowLocalInfile", "false");
    properties.setProperty("connectTimeout", Integer.toString(LOGIN_TIMEOUT_MILLIS));
    return DriverManager.getConnection("jdbc:mariadb://" + this + "/", properties);
  }

  /** {@code HOST:PORT}, and never the password. */
  @Override
  public String toString() {
    return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
  }
}
