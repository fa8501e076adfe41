package dev.augur.proxy.http;

import dev.augur.proxy.relay.Transport;
import dev.augur.trace.WebRequest;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpStatusClass;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.util.ReferenceCountUtil;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One request's way to the application, and its response's way back. */
@SuppressWarnings(
    "FutureReturnValueIgnored") // A failed write closes its channel, which is handled.
final class Passage extends ChannelInboundHandlerAdapter {
  /** How long the application may go on working between its answer and closing the connection. */
  private static final int LONGEST_CLEANUP_MILLIS = 250;

  private enum Stage {
    AWAITING,
    /** Inside an interim response, such as 103, after which the real one comes. */
    INTERIM,
    SWITCHING,
    BODY,
    OVER
  }

  private final ReceivedRequest request;
  private final WebClient client;
  private final FrontParts parts;
  private @Nullable Channel application;
  private @Nullable Turn turn;
  private Stage stage = Stage.AWAITING;
  private int status = WebRequest.UNANSWERED;
  private boolean streamed;
  private boolean keepAlive;

  Passage(ReceivedRequest request, WebClient client, FrontParts parts) {
    this.request = request;
    this.client = client;
    this.parts = parts;
  }

  ReceivedRequest request() {
    return request;
  }

  /** The gate has let the request in. */
  void begin() {
    connect(0);
  }

  void overtake() {
    if (turn != null && !turn.hasEnded()) {
      turn.overtake();
    }
  }

  /** Reads the response no faster than the client takes it. */
  void readWhile(boolean clientKeepsUp) {
    if (application != null) {
      application.config().setAutoRead(clientKeepsUp);
    }
  }

  /** That may be a goodbye or not. A stream has no other end, so there it is taken for one. */
  void clientStoppedSending() {
    if (streamed) {
      client.channel().close();
    }
  }

  /** A request that is not yet answered runs on, since its SQL must not pass for the next one's. */
  void clientGone() {
    if (application != null && stage != Stage.AWAITING) {
      application.close();
    }
  }

  private void connect(int attempt) {
    ChannelFuture connected =
        parts
            .dialer()
            .clone()
            .handler(new HttpClientCodec(FrontParts.decoding(), false, false))
            .connect(parts.application().get(attempt));
    connected.addListener(
        outcome -> {
          if (outcome.isSuccess()) {
            send(connected.channel());
          } else if (attempt + 1 < parts.application().size()) {
            connect(attempt + 1);
          } else {
            parts.turns().release(request.bodySize());
            fail("cannot reach the application: " + Transport.reason(outcome.cause()));
            parts.gate().leave(this);
          }
        });
  }

  private void send(Channel channel) {
    application = channel;
    turn = parts.turns().begin(request.isSafe(), parts.clock().now());
    // An application may answer and stop reading before a large body is through.
    channel.config().setAutoClose(false);
    channel.closeFuture().addListener(closed -> endTurnIfStopping());
    channel.pipeline().addLast(this);
    channel.writeAndFlush(request.forApplication());
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    if (stage == Stage.OVER
        || !(message instanceof HttpObject piece)
        || piece.decoderResult().isFailure()) {
      ReferenceCountUtil.release(message);
      fail("the application's answer is not valid HTTP");
      context.close();
      return;
    }
    if (piece instanceof HttpResponse response) {
      head(response);
    }
    if (piece instanceof LastHttpContent) {
      last(context, piece);
    } else if (piece instanceof HttpResponse || piece instanceof HttpContent) {
      client.channel().write(piece).addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
    }
  }

  @Override
  public void channelReadComplete(ChannelHandlerContext context) {
    client.channel().flush();
    if (!client.channel().isActive() || (streamed && client.hasLeft())) {
      context.close();
    }
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    fail("the application closed the connection without an answer");
    endTurn();
    leave();
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
    context.close();
  }

  private void head(HttpResponse response) {
    HttpResponseStatus given = response.status();
    boolean switching = given.code() == HttpResponseStatus.SWITCHING_PROTOCOLS.code();
    if (given.codeClass() == HttpStatusClass.INFORMATIONAL && !switching) {
      stage = Stage.INTERIM;
      return;
    }
    status = given.code();
    stage = switching ? Stage.SWITCHING : Stage.BODY;
    streamed = switching || ResponseHeads.isEndless(response);
    if (!switching) {
      keepAlive = ResponseHeads.adapt(response, request, parts.options().authority());
    }
    if (streamed) {
      endTurn();
      leave();
    }
  }

  private void last(ChannelHandlerContext context, HttpObject piece) {
    Stage finished = stage;
    stage = finished == Stage.INTERIM ? Stage.AWAITING : Stage.OVER;
    if (stage == Stage.OVER) {
      // Before the client hears of it, and sends SQL of its own.
      endTurn();
    }
    client.channel().writeAndFlush(piece).addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
    if (finished == Stage.SWITCHING && client.channel().isActive()) {
      client.stopSpeakingHttp();
      context.pipeline().remove(this);
      Tunnel.join(client.channel(), context.channel());
      // Removal hands on whatever came right behind the response.
      context.pipeline().remove(HttpClientCodec.class);
    } else if (finished == Stage.BODY) {
      readWhile(true);
      context
          .executor()
          .schedule(() -> context.close(), LONGEST_CLEANUP_MILLIS, TimeUnit.MILLISECONDS);
      client.answered(keepAlive);
    }
  }

  /**
   * Once a response has begun, only a broken connection can tell the client that it is cut short.
   */
  private void fail(String reason) {
    Stage failed = stage;
    stage = Stage.OVER;
    if (failed == Stage.AWAITING && !client.channel().eventLoop().isShuttingDown()) {
      client.refuse(HttpResponseStatus.BAD_GATEWAY, reason);
    } else if (failed != Stage.OVER) {
      Tunnel.closeOnceSent(client.channel());
    }
  }

  /** A loop that is shutting down may never report the channel as inactive. */
  private void endTurnIfStopping() {
    if (client.channel().eventLoop().isShuttingDown()) {
      endTurn();
    }
  }

  private void endTurn() {
    if (turn != null && !turn.hasEnded()) {
      turn.end(parts.clock().now());
      parts.turns().ended(request.recorded(turn, status, streamed));
    }
  }

  private void leave() {
    if (turn != null) {
      turn.close(streamed ? turn.ended() : parts.clock().now());
    }
    parts.gate().leave(this);
  }
}
