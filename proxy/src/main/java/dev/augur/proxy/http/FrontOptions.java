package dev.augur.proxy.http;

import dev.augur.trace.InputException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;

/**
 * Where the application serves HTTP, and where the front listens in its place.
 *
 * @param listen port 0 asks for any free port
 * @param stall how long a client may take over each kilobyte of a request
 */
public record FrontOptions(URI application, InetSocketAddress listen, Duration stall) {
  /** The largest request body. Responses are streamed, and have no limit. */
  public static final int BODY_LIMIT = 32 << 20;

  public FrontOptions {
    if (!"http".equalsIgnoreCase(application.getScheme())
        || application.getHost() == null
        || application.getPort() > 65_535) {
      // The URL is not quoted, since it may hold a password.
      throw new InputException("--app must be a plain HTTP address, such as http://127.0.0.1:8000");
    }
  }

  public FrontOptions(URI application, InetSocketAddress listen) {
    this(application, listen, Duration.ofSeconds(20));
  }

  int applicationPort() {
    return application.getPort() < 0 ? 80 : application.getPort();
  }

  /** The application's host and port, as its own redirects spell them. */
  String authority() {
    return application.getHost() + (applicationPort() == 80 ? "" : ":" + applicationPort());
  }
}
