package dev.augur.proxy.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.channel.socket.DuplexChannel;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpRequestDecoder;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseEncoder;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.util.ReferenceCountUtil;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One client's connection. Its requests go to the application one after another. */
@SuppressWarnings(
    "FutureReturnValueIgnored") // A failed write closes the channel, which is handled.
final class WebClient extends ChannelInboundHandlerAdapter {
  /** So many bytes count as progress. A client that drips fewer is as good as stalled. */
  private static final int PROGRESS = 1024;

  /** Closing a socket with unread bytes resets it, and the client would never see the refusal. */
  private static final int LINGER_SECONDS = 2;

  private final Channel channel;
  private final FrontParts parts;
  private final RequestAssembly assembly;
  private final Deque<HttpObject> pipelined = new ArrayDeque<>();
  private @Nullable Passage current;
  private @Nullable Future<?> deadline;
  private int sinceProgress;
  private boolean heard;
  private boolean inputEnded;
  private boolean closing;

  private WebClient(Channel channel, FrontParts parts) {
    this.channel = channel;
    this.parts = parts;
    this.assembly = new RequestAssembly(parts.turns());
  }

  static WebClient serve(Channel channel, FrontParts parts) {
    WebClient client = new WebClient(channel, parts);
    channel.pipeline().addLast(client.new Decoder(), client.new Encoder(), client);
    client.restartDeadline();
    return client;
  }

  Channel channel() {
    return channel;
  }

  boolean hasLeft() {
    return inputEnded && pipelined.isEmpty();
  }

  /** The current response is whole. */
  void answered(boolean keepAlive) {
    current = null;
    if (keepAlive) {
      takePipelined();
    } else {
      hangUp();
    }
  }

  /** Answers in the application's place, and ends the connection. */
  void refuse(HttpResponseStatus status, String reason) {
    parts.notices().accept("answered " + status.code() + " in the application's place: " + reason);
    FullHttpResponse response =
        new DefaultFullHttpResponse(
            HttpVersion.HTTP_1_1, status, Unpooled.copiedBuffer("Augur: " + reason + "\n", UTF_8));
    response
        .headers()
        .add("Content-Type", "text/plain; charset=utf-8")
        .addInt("Content-Length", response.content().readableBytes())
        .add("Connection", "close");
    channel.write(response);
    hangUp();
  }

  /** Takes HTTP out of the way of another protocol. */
  void stopSpeakingHttp() {
    stop();
    channel.pipeline().remove(this).remove(Encoder.class);
    channel.pipeline().remove(Decoder.class);
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    if (closing || !(message instanceof HttpObject piece)) {
      ReferenceCountUtil.release(message);
      return;
    }
    pipelined.add(piece);
    takePipelined();
  }

  @Override
  public void channelWritabilityChanged(ChannelHandlerContext context) {
    if (current != null) {
      current.readWhile(channel.isWritable());
    } else if (channel.isWritable()) {
      channel.eventLoop().execute(this::takePipelined);
    }
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) {
    if (event instanceof ChannelInputShutdownEvent) {
      inputEnded = true;
      if (closing) {
        hangUp();
      } else if (current == null) {
        takePipelined();
      } else if (hasLeft()) {
        current.clientStoppedSending();
      }
    }
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    stop();
    if (current != null) {
      current.clientGone();
    }
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
    channel.close();
  }

  private void takePipelined() {
    while (current == null && !closing && !pipelined.isEmpty() && channel.isWritable()) {
      HttpObject piece = pipelined.remove();
      try {
        take(piece);
      } catch (RequestAssembly.Unacceptable refusal) {
        refuse(refusal.status(), String.valueOf(refusal.getMessage()));
      } finally {
        ReferenceCountUtil.release(piece);
      }
    }
    if (closing) {
      return;
    }
    channel.config().setAutoRead(pipelined.isEmpty());
    if (current == null && hasLeft()) {
      hangUp();
    } else if (deadline == null && assembly.isUnderWay()) {
      restartDeadline();
    }
  }

  private void take(HttpObject piece) throws RequestAssembly.Unacceptable {
    ReceivedRequest request = assembly.add(piece);
    if (request != null) {
      cancelDeadline();
      current = new Passage(request, this, parts);
      parts.gate().enter(current);
    } else if (piece instanceof HttpRequest head && HttpUtil.is100ContinueExpected(head)) {
      channel.writeAndFlush(
          new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.CONTINUE));
    }
  }

  private void hangUp() {
    stop();
    channel.config().setAutoRead(true);
    channel
        .writeAndFlush(Unpooled.EMPTY_BUFFER)
        .addListener(inputEnded ? ChannelFutureListener.CLOSE : sent -> linger());
  }

  private void linger() {
    if (channel.isActive()) {
      ((DuplexChannel) channel).shutdownOutput();
      deadline =
          channel.eventLoop().schedule(() -> channel.close(), LINGER_SECONDS, TimeUnit.SECONDS);
    }
  }

  private void stop() {
    closing = true;
    cancelDeadline();
    assembly.discard();
    pipelined.forEach(ReferenceCountUtil::release);
    pipelined.clear();
  }

  private void restartDeadline() {
    cancelDeadline();
    sinceProgress = 0;
    deadline =
        channel
            .eventLoop()
            .schedule(this::stalled, parts.options().stall().toMillis(), TimeUnit.MILLISECONDS);
  }

  private void stalled() {
    if (!heard) {
      // Browsers open connections that they may never use.
      channel.close();
    } else {
      refuse(
          HttpResponseStatus.REQUEST_TIMEOUT,
          "a client stalled for "
              + parts.options().stall().toSeconds()
              + " s in the middle of a request");
    }
  }

  private void cancelDeadline() {
    if (deadline != null) {
      deadline.cancel(false);
      deadline = null;
    }
  }

  /** Sees the bytes before they make a piece, and so can time a head that never ends. */
  private final class Decoder extends HttpRequestDecoder {
    Decoder() {
      super(FrontParts.decoding());
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) throws Exception {
      if (closing) {
        ReferenceCountUtil.release(message);
        return;
      }
      heard = true;
      sinceProgress += ((ByteBuf) message).readableBytes();
      if (current == null && (deadline == null || sinceProgress >= PROGRESS)) {
        restartDeadline();
      }
      super.channelRead(context, message);
    }
  }

  private final class Encoder extends HttpResponseEncoder {
    @Override
    protected boolean isContentAlwaysEmpty(HttpResponse response) {
      return (current != null && current.request().isHead())
          || super.isContentAlwaysEmpty(response);
    }
  }
}
