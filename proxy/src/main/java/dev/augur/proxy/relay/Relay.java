package dev.augur.proxy.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.bootstrap.Bootstrap;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Listens for clients, and gives each a connection of its own to the server. */
@SuppressWarnings("FutureReturnValueIgnored") // Closing a channel has no failure to act on.
public final class Relay implements AutoCloseable {
  /** ER_UNKNOWN_ERROR, since clients reject the codes of their own range from a server. */
  private static final int UNKNOWN_ERROR = 1105;

  /** One thread decodes for all of them, so more would only wait for it. */
  private static final int MOST_LOOPS = 4;

  private final Transport transport = Transport.cheapest();
  private final InetSocketAddress upstream;
  private final Tls tls;
  private final Wiring wiring;
  private final Consumer<String> notices;
  private final AtomicInteger connections = new AtomicInteger();
  private final EventLoopGroup loops =
      new MultiThreadIoEventLoopGroup(
          Math.min(MOST_LOOPS, Runtime.getRuntime().availableProcessors()),
          new DefaultThreadFactory("augur-relay", true),
          transport.loop());

  private @Nullable Channel listener;

  /** Adds handlers to the two ends of a new connection. They see its bytes in the clear. */
  public interface Wiring {
    void connect(int number, Channel client, Channel server);
  }

  /** Relays every byte unchanged, and copies it to the journal. */
  public Relay(InetSocketAddress upstream, Tls tls, Journal journal, Consumer<String> notices) {
    this(
        upstream,
        tls,
        (number, client, server) -> {
          server.pipeline().addLast(new Forwarder(client, journal, number, false, notices));
          client.pipeline().addLast(new Forwarder(server, journal, number, true, notices));
        },
        notices);
  }

  public Relay(InetSocketAddress upstream, Tls tls, Wiring wiring, Consumer<String> notices) {
    this.upstream = upstream;
    this.tls = tls;
    this.wiring = wiring;
    this.notices = notices;
  }

  /** Returns the address that was bound, or throws {@link dev.augur.trace.InputException}. */
  public InetSocketAddress listen(InetSocketAddress address) {
    ServerBootstrap server =
        new ServerBootstrap()
            .group(loops)
            .channelFactory(transport.listener())
            .childOption(ChannelOption.AUTO_READ, false)
            .childHandler(
                new ChannelInitializer<Channel>() {
                  @Override
                  protected void initChannel(Channel client) {
                    connect(client);
                  }
                });
    listener = Listener.bind(server, address);
    return (InetSocketAddress) listener.localAddress();
  }

  /** Closes every connection. */
  @Override
  public void close() {
    if (listener != null) {
      Listener.close(listener);
    }
    loops.shutdownGracefully(0, 0, TimeUnit.SECONDS).awaitUninterruptibly();
  }

  /**
   * Both sides share one thread, so the journal has their bytes in the order of cause and effect.
   */
  private void connect(Channel client) {
    int number = connections.incrementAndGet();
    ChannelFuture connected =
        new Bootstrap()
            .group(client.eventLoop())
            .channelFactory(transport.socket())
            .option(ChannelOption.AUTO_READ, false)
            .handler(new ChannelInboundHandlerAdapter())
            .connect(upstream);
    connected.addListener(
        outcome -> {
          Channel server = connected.channel();
          if (outcome.isSuccess()) {
            client.pipeline().addLast(new TlsSwitch(server, tls));
            wiring.connect(number, client, server);
            server.config().setAutoRead(true);
            client.config().setAutoRead(true);
          } else if (loops.isShuttingDown()) {
            client.close();
          } else {
            refuse(client, "cannot reach the server: " + Transport.reason(outcome.cause()));
          }
        });
  }

  /** An error in place of the greeting tells the application why. */
  private void refuse(Channel client, String reason) {
    notices.accept(reason);
    byte[] message = ("Augur " + reason).getBytes(UTF_8);
    ByteBuf packet =
        Unpooled.buffer()
            .writeIntLE(3 + message.length)
            .writeByte(0xff)
            .writeShortLE(UNKNOWN_ERROR);
    client.writeAndFlush(packet.writeBytes(message)).addListener(ChannelFutureListener.CLOSE);
  }
}
