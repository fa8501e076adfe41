package dev.augur.proxy.http;

import dev.augur.proxy.relay.Clock;
import io.netty.bootstrap.Bootstrap;
import io.netty.handler.codec.http.HttpDecoderConfig;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.function.Consumer;

/**
 * What all connections of one front share.
 *
 * @param application its addresses; {@code localhost} has two, and a server may listen on either
 */
record FrontParts(
    FrontOptions options,
    List<InetSocketAddress> application,
    Bootstrap dialer,
    Gate gate,
    Turnstile turns,
    Clock clock,
    Consumer<String> notices) {
  static final int LONGEST_HEAD = 64 << 10;

  static HttpDecoderConfig decoding() {
    return new HttpDecoderConfig()
        .setMaxInitialLineLength(LONGEST_HEAD)
        .setMaxHeaderSize(LONGEST_HEAD)
        .setMaxChunkSize(LONGEST_HEAD);
  }
}
