package dev.augur.proxy.http;

import dev.augur.proxy.relay.Clock;
import dev.augur.proxy.relay.Listener;
import dev.augur.proxy.relay.Transport;
import dev.augur.trace.InputException;
import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** Listens for HTTP clients in the application's place. */
public final class HttpFront implements AutoCloseable {
  private static final int MOST_CLIENTS = 1024;

  private final EventLoopGroup loop;
  private final Channel listener;

  /**
   * Listens at once.
   *
   * @param lastSql when the relay last carried anything
   * @throws InputException if it cannot
   */
  public HttpFront(
      FrontOptions options,
      Turnstile turns,
      Clock clock,
      LongSupplier lastSql,
      Consumer<String> notices) {
    List<InetSocketAddress> application = resolve(options);
    // The native transport cannot resume reading from a client that has closed its sending side.
    Transport transport = Transport.portable();
    loop =
        new MultiThreadIoEventLoopGroup(
            1, new DefaultThreadFactory("augur-front", true), transport.loop());
    Bootstrap dialer = new Bootstrap().group(loop).channelFactory(transport.socket());
    FrontParts parts =
        new FrontParts(
            options,
            application,
            dialer,
            new Gate(loop.next(), clock, lastSql),
            turns,
            clock,
            notices);
    try {
      listener = Listener.bind(server(transport, loop, parts), options.listen());
    } catch (InputException failure) {
      stop(loop);
      throw failure;
    }
    if (application.stream().anyMatch(this::isOwn)) {
      close();
      throw new InputException(
          "--app and --app-listen name the same address; the front needs a port of its own");
    }
  }

  public InetSocketAddress address() {
    return (InetSocketAddress) listener.localAddress();
  }

  /** Closes every connection, which ends the requests that are still open. */
  @Override
  public void close() {
    Listener.close(listener);
    stop(loop);
  }

  private boolean isOwn(InetSocketAddress application) {
    InetSocketAddress own = address();
    return own.equals(application)
        || (own.getPort() == application.getPort()
            && own.getAddress().isAnyLocalAddress()
            && application.getAddress().isLoopbackAddress());
  }

  private static void stop(EventLoopGroup loop) {
    loop.shutdownGracefully(0, 0, TimeUnit.SECONDS).awaitUninterruptibly();
  }

  private static ServerBootstrap server(
      Transport transport, EventLoopGroup loop, FrontParts parts) {
    ChannelGroup clients = new DefaultChannelGroup(loop.next());
    return new ServerBootstrap()
        .group(loop)
        .channelFactory(transport.listener())
        // A client may close its side as soon as it has sent a request, and still read the answer.
        .childOption(ChannelOption.ALLOW_HALF_CLOSURE, true)
        .childHandler(
            new ChannelInitializer<Channel>() {
              @Override
              protected void initChannel(Channel channel) {
                WebClient client = WebClient.serve(channel, parts);
                clients.add(channel);
                if (clients.size() > MOST_CLIENTS) {
                  client.refuse(
                      HttpResponseStatus.SERVICE_UNAVAILABLE,
                      "more than " + MOST_CLIENTS + " HTTP connections are open");
                }
              }
            });
  }

  private static List<InetSocketAddress> resolve(FrontOptions options) {
    try {
      return Arrays.stream(InetAddress.getAllByName(options.application().getHost()))
          .map(host -> new InetSocketAddress(host, options.applicationPort()))
          .toList();
    } catch (UnknownHostException failure) {
      throw new InputException(options.authority() + ": unknown host", failure);
    }
  }
}
