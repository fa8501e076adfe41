package dev.augur.proxy.relay;

import dev.augur.trace.InputException;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import java.net.InetSocketAddress;

/** Opens and closes a listening socket. */
public final class Listener {
  private Listener() {}

  /** Looks the host up, and throws {@link InputException} if it cannot listen there. */
  @SuppressWarnings("AddressSelection") // One address is all that can be bound.
  public static Channel bind(ServerBootstrap server, InetSocketAddress given) {
    String complaint = "cannot listen on " + given.getHostString() + ":" + given.getPort() + ": ";
    InetSocketAddress address = new InetSocketAddress(given.getHostString(), given.getPort());
    if (address.isUnresolved()) {
      throw new InputException(complaint + "unknown host");
    }
    ChannelFuture bound = server.bind(address).awaitUninterruptibly();
    if (!bound.isSuccess()) {
      throw new InputException(complaint + Transport.reason(bound.cause()), bound.cause());
    }
    return bound.channel();
  }

  /**
   * Comes first, or Netty would print a stack trace for a client that arrives as its loops stop.
   */
  public static void close(Channel listener) {
    if (listener.isOpen()) {
      listener.close().awaitUninterruptibly();
    }
  }
}
