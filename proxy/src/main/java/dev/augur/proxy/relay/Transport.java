package dev.augur.proxy.relay;

import io.netty.channel.Channel;
import io.netty.channel.ChannelFactory;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.ServerChannel;
import io.netty.channel.epoll.Epoll;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;

/** How the proxy reaches its sockets. */
public record Transport(
    IoHandlerFactory loop, ChannelFactory<ServerChannel> listener, ChannelFactory<Channel> socket) {
  /** Netty's native transport, which only Linux has, does less work for each packet. */
  static Transport cheapest() {
    return Epoll.isAvailable()
        ? new Transport(
            EpollIoHandler.newFactory(), EpollServerSocketChannel::new, EpollSocketChannel::new)
        : portable();
  }

  public static Transport portable() {
    return new Transport(
        NioIoHandler.newFactory(), NioServerSocketChannel::new, NioSocketChannel::new);
  }

  /** The system's words for a failure, without the native transport's name for the call. */
  public static String reason(Throwable failure) {
    return String.valueOf(failure.getMessage()).replaceFirst("^\\w+\\(\\.\\.\\) failed[^:]*: ", "");
  }
}
