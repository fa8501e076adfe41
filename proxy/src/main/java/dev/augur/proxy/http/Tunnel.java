package dev.augur.proxy.http;

import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.ChannelInputShutdownEvent;

/** Passes bytes on unread after an upgrade, such as to WebSocket. */
@SuppressWarnings(
    "FutureReturnValueIgnored") // A failed write closes its channel, which is handled.
final class Tunnel extends ChannelInboundHandlerAdapter {
  private final Channel peer;

  private Tunnel(Channel peer) {
    this.peer = peer;
  }

  static void join(Channel client, Channel application) {
    client.pipeline().addLast(new Tunnel(application));
    application.pipeline().addLast(new Tunnel(client));
    client.config().setAutoRead(true);
  }

  static void closeOnceSent(Channel channel) {
    channel.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE);
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    peer.writeAndFlush(message).addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
  }

  @Override
  public void channelWritabilityChanged(ChannelHandlerContext context) {
    peer.config().setAutoRead(context.channel().isWritable());
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) {
    if (event instanceof ChannelInputShutdownEvent) {
      closeOnceSent(context.channel());
    }
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    closeOnceSent(peer);
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
    context.close();
  }
}
