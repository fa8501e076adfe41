package dev.augur.agent.jdbc;

import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where the recorder listens. */
public record ProxyAddress(String host, String port) {
  private static final Pattern URL =
      Pattern.compile("//(?:[^/@?]*@)?(?<host>[^/:?,\\[]+|\\[[^]]+])(?::(?<port>\\d+))?");
  private static final Set<String> LOOPBACK = Set.of("localhost", "127.0.0.1", "::1");

  /** Null in a process that no recorder started. */
  public static @Nullable ProxyAddress fromEnvironment() {
    String host = System.getenv("AUGUR_HOST");
    String port = System.getenv("AUGUR_PORT");
    return host == null || port == null ? null : new ProxyAddress(host, port);
  }

  boolean isReachedBy(String jdbcUrl) {
    Matcher url = URL.matcher(jdbcUrl);
    if (!url.find()) {
      return false;
    }
    String named = url.group("host").replaceAll("[\\[\\]]", "");
    return port.equals(url.group("port") == null ? "3306" : url.group("port"))
        && (named.equalsIgnoreCase(host) || LOOPBACK.contains(named));
  }
}
