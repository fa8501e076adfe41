package dev.augur.proxy.steer;

import dev.augur.proxy.RecorderOptions;
import dev.augur.proxy.Upstream;
import dev.augur.proxy.relay.Clock;
import dev.augur.proxy.relay.Relay;
import dev.augur.proxy.relay.Tls;
import dev.augur.proxy.wire.Collations;
import dev.augur.trace.InputException;
import dev.augur.trace.Server;
import java.net.InetSocketAddress;

/** A running proxy whose clients reach only scratch databases. */
public final class SteeringProxy implements AutoCloseable {
  private final Relay relay;
  private final InetSocketAddress address;

  /**
   * What every connection needs to know.
   *
   * @param server the settings of the server behind the proxy
   */
  public record Settings(Server server, Collations collations, Clock clock, Detour detour) {}

  /**
   * @param listen port 0 asks for any free port
   * @throws InputException if it cannot listen
   */
  public SteeringProxy(
      Upstream upstream,
      RecorderOptions.Certificate certificate,
      InetSocketAddress listen,
      Settings settings,
      Traffic traffic) {
    relay =
        new Relay(
            upstream.resolve(),
            new Tls(
                upstream.resolve(),
                upstream.verifies(),
                upstream.authority(),
                certificate.chain(),
                certificate.key()),
            (number, client, server) ->
                new SteeredLine(number, client, server, traffic, settings).start(),
            traffic::obstacle);
    try {
      address = relay.listen(listen);
    } catch (InputException failure) {
      relay.close();
      throw failure;
    }
  }

  public InetSocketAddress address() {
    return address;
  }

  /** Closes every connection. */
  @Override
  public void close() {
    relay.close();
  }
}
