package dev.augur.proxy.steer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.augur.proxy.decode.ConnectionDecoder;
import dev.augur.proxy.decode.EventSink;
import dev.augur.proxy.decode.Shared;
import dev.augur.proxy.relay.Clock;
import dev.augur.proxy.session.Globals;
import dev.augur.proxy.wire.DecodingBudget;
import dev.augur.proxy.wire.PacketStream;
import dev.augur.proxy.wire.Payload;
import dev.augur.proxy.wire.Undecodable;
import dev.augur.trace.ErrorCodes;
import dev.augur.trace.Event;
import dev.augur.trace.Response;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Consumer;

/**
 * Passes one connection's packets on, a command at a time, so that a client that pipelines can be
 * held between two statements too. All its state belongs to the connection's event loop.
 */
@SuppressWarnings(
    "FutureReturnValueIgnored") // A failed write closes its channel, which is handled.
final class SteeredLine implements Line, EventSink {
  private static final int LAST_SEQUENCE = 255;

  /** Reading stops while this many packets wait. */
  private static final int MOST_WAITING = 64;

  private final Channel client;
  private final Channel server;
  private final Traffic traffic;
  private final ClientPackets packets;
  private final Clock clock;
  private final ConnectionDecoder decoder;
  private final Deque<byte[]> fromClient = new ArrayDeque<>();
  private final Deque<byte[]> fromServer = new ArrayDeque<>();
  private volatile long serverThread;
  private int sequence;
  private boolean greeted;
  private boolean answerBegun;
  private boolean rollingBack;

  SteeredLine(
      int number,
      Channel client,
      Channel server,
      Traffic traffic,
      SteeringProxy.Settings settings) {
    this.client = client;
    this.server = server;
    this.traffic = traffic;
    this.packets = new ClientPackets(settings.detour());
    this.clock = settings.clock();

    this.decoder =
        new ConnectionDecoder(
            number,
            new Shared(
                new Globals(settings.server()),
                settings.collations(),
                new DecodingBudget(Runtime.getRuntime().maxMemory() / 8),
                this));
  }

  void start() {
    // A request for TLS must be on its way before the next byte is encrypted.
    listen(
        client,
        packet -> {
          fromClient.add(packet);
          pass();
        });
    listen(server, this::serverSent);
  }

  private void listen(Channel channel, Consumer<byte[]> receiver) {
    channel
        .pipeline()
        .addLast(
            new LengthFieldBasedFrameDecoder(
                ByteOrder.LITTLE_ENDIAN,
                PacketStream.HEADER + PacketStream.LONGEST,
                0,
                3,
                1,
                0,
                true),
            new SimpleChannelInboundHandler<ByteBuf>() {
              @Override
              protected void channelRead0(ChannelHandlerContext context, ByteBuf packet) {
                receiver.accept(ByteBufUtil.getBytes(packet));
              }

              @Override
              public void channelReadComplete(ChannelHandlerContext context) {
                pass();
              }

              @Override
              public void channelInactive(ChannelHandlerContext context) {
                ended(channel);
              }

              @Override
              public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
                fail(failure);
              }
            });
  }

  private void serverSent(byte[] packet) {
    if (!greeted) {
      greeted = true;
      packets.greeting(packet);
      serverThread = packets.serverThread();
    } else if (!answerBegun) {
      answerBegun = true;
      packets.answer(packet);
      noticeMissingGrant(packet);
    }
    boolean awaited = decoder.awaitsAnswer();
    decoder.fromServer(clock.now(), packet, 0, packet.length);
    if (!rollingBack) {
      fromServer.add(packet);
    }
    if (awaited && !decoder.awaitsAnswer()) {
      rollingBack = false;
      traffic.answered(this);
    }
  }

  private void noticeMissingGrant(byte[] packet) {
    Payload payload = new Payload(packet, PacketStream.HEADER, packet.length);
    if (payload.remaining() > 9
        && payload.int1() == 0xff
        && payload.int2() == ErrorCodes.DATABASE_ACCESS_DENIED) {
      payload.skip(6);
      traffic.denied(new String(payload.bytes(payload.remaining()), UTF_8));
    }
  }

  /** Sends on whatever may pass. */
  private void pass() {
    try {
      if (!fromServer.isEmpty() && traffic.delivers(this)) {
        deliver();
      }
      while (!fromClient.isEmpty() && server.isActive() && send(fromClient.element())) {
        sequence = fromClient.remove()[3] & 0xff;
      }
      server.flush();
      client.config().setAutoRead(fromClient.size() < MOST_WAITING);
    } catch (Undecodable failure) {
      fail(failure);
    }
  }

  private void deliver() {
    fromServer.forEach(
        packet -> client.write(Unpooled.wrappedBuffer(packet), client.voidPromise()));
    fromServer.clear();
    client.flush();
  }

  private boolean send(byte[] packet) {
    // The numbers of a long upload's packets start again at 0.
    if (packet[3] != 0 || (sequence == LAST_SEQUENCE && decoder.awaitsAnswer())) {
      write(packet, packets.steerOther(packet));
      return true;
    }
    if (decoder.awaitsAnswer() || !fromServer.isEmpty()) {
      return false;
    }
    String sql = packets.statement(packet);
    if (sql != null && !traffic.admits(this, sql)) {
      return false;
    }
    write(packet, packets.steerCommand(packet));
    if (sql != null && !decoder.awaitsAnswer()) {
      throw new Undecodable("the proxy cannot follow its packets");
    }
    return true;
  }

  /** The decoder reads what the application sent, so that events hold the real names. */
  private void write(byte[] original, byte[] steered) {
    answerBegun = false;
    decoder.fromClient(clock.now(), original, 0, original.length);
    server.write(Unpooled.wrappedBuffer(steered), server.voidPromise());
  }

  private void fail(Throwable failure) {
    if (!(failure instanceof IOException)) {
      traffic.obstacle("a connection of the application was closed: " + failure.getMessage());
    }
    close();
  }

  private void ended(Channel side) {
    if (side == server) {
      deliver();
      client.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE);
      traffic.closed(this);
    } else {
      // A client's last packet says goodbye, without which the server logs an aborted connection.
      pass();
      server.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE);
    }
  }

  @Override
  public long serverThread() {
    return serverThread;
  }

  @Override
  public void resume() {
    onLoop(this::pass);
  }

  @Override
  public void rollBack() {
    onLoop(
        () -> {
          if (!decoder.awaitsAnswer() && fromClient.isEmpty()) {
            rollingBack = true;
            byte[] packet = packets.query("ROLLBACK");
            write(packet, packet);
            server.flush();
          }
        });
  }

  @Override
  public void close() {
    onLoop(server::close);
  }

  private void onLoop(Runnable task) {
    try {
      client.eventLoop().execute(task);
    } catch (RejectedExecutionException ignored) {
      // The proxy has stopped, and closed the connection.
    }
  }

  @Override
  public void event(Event event) {
    if (event instanceof Event.Statement statement) {

      traffic.ran(this, statement);
    }
  }

  @Override
  public int openCursor(Event.Statement statement) {
    event(statement);
    return 0;
  }

  @Override
  public void fetched(int cursor, Response response) {
    // The rows of a cursor decide nothing here.
  }
}
