package dev.augur.proxy.http;

import io.netty.handler.codec.http.HttpHeaders;
import java.util.List;

/**
 * The headers that describe one connection, and that a proxy does not pass on (RFC 9110, 7.6.1).
 */
final class HopHeaders {
  private static final List<String> NAMES =
      List.of("Connection", "Keep-Alive", "Proxy-Connection", "Upgrade", "HTTP2-Settings", "TE");

  private HopHeaders() {}

  static void remove(HttpHeaders headers) {
    NAMES.forEach(headers::remove);
  }
}
