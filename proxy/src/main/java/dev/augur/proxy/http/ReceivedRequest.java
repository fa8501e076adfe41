package dev.augur.proxy.http;

import dev.augur.trace.Cell;
import dev.augur.trace.WebRequest;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A client's whole request. */
final class ReceivedRequest {
  private static final Set<HttpMethod> SAFE =
      Set.of(HttpMethod.GET, HttpMethod.HEAD, HttpMethod.OPTIONS);

  private final HttpRequest head;
  private final byte[] body;
  private final String route;
  private final boolean keepAlive;
  private final boolean framed;
  private final @Nullable String upgrade;

  ReceivedRequest(HttpRequest head, byte[] body) {
    this.head = head;
    this.body = body;
    route = RouteName.of(head.method().name(), head.uri());
    keepAlive = HttpUtil.isKeepAlive(head);
    framed = HttpUtil.isContentLengthSet(head) || HttpUtil.isTransferEncodingChunked(head);
    String asked = head.headers().get(HttpHeaderNames.UPGRADE);
    // Java's client offers HTTP/2 unasked. Inside it the front would see no more requests.
    upgrade = asked == null || asked.startsWith("h2") ? null : asked;
    HopHeaders.remove(head.headers());
    head.headers()
        .remove(HttpHeaderNames.EXPECT)
        .remove(HttpHeaderNames.CONTENT_LENGTH)
        .remove(HttpHeaderNames.TRANSFER_ENCODING);
  }

  String route() {
    return route;
  }

  int bodySize() {
    return body.length;
  }

  boolean isSafe() {
    return SAFE.contains(head.method());
  }

  boolean isHead() {
    return head.method().equals(HttpMethod.HEAD);
  }

  boolean keepsAlive() {
    return keepAlive;
  }

  boolean takesChunks() {
    return !head.protocolVersion().equals(HttpVersion.HTTP_1_0);
  }

  @Nullable String host() {
    return head.headers().get(HttpHeaderNames.HOST);
  }

  /**
   * Each request gets a connection of its own. So an idle one never holds an application's only
   * worker, and the application shows by closing it that its work is done.
   */
  FullHttpRequest forApplication() {
    FullHttpRequest request =
        new DefaultFullHttpRequest(
            head.protocolVersion(), head.method(), head.uri(), Unpooled.wrappedBuffer(body));
    request.headers().add(head.headers()).add("Connection", upgrade == null ? "close" : "Upgrade");
    if (upgrade != null) {
      request.headers().add("Upgrade", upgrade);
    }
    if (framed) {
      request.headers().addInt("Content-Length", body.length);
    }
    return request;
  }

  WebRequest recorded(Turn turn, int status, boolean streamed) {
    List<WebRequest.Header> headers =
        head.headers().entries().stream()
            .map(header -> new WebRequest.Header(header.getKey(), header.getValue()))
            .toList();
    Turn beneath = turn.beneath();
    boolean overlapped = turn.wasOvertaken() || (beneath != null && beneath.hasEnded());
    return new WebRequest(
        turn.id(),
        head.method().name(),
        head.uri(),
        route,
        headers,
        new Cell.Bytes(body),
        status,
        turn.began(),
        turn.ended(),
        streamed,
        overlapped);
  }
}
