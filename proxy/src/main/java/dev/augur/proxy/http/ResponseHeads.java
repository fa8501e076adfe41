package dev.augur.proxy.http;

import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the front reads in a response's head, and the little that it changes there. */
final class ResponseHeads {
  private ResponseHeads() {}

  static boolean isEndless(HttpResponse response) {
    String type = response.headers().get(HttpHeaderNames.CONTENT_TYPE, "").toLowerCase(Locale.ROOT);
    return !HttpUtil.isContentLengthSet(response)
        && (type.startsWith("text/event-stream") || type.startsWith("multipart/x-mixed-replace"));
  }

  /** Fits the head to the client's connection, and returns whether that can serve again. */
  static boolean adapt(HttpResponse response, ReceivedRequest request, String application) {
    HopHeaders.remove(response.headers());
    response.setProtocolVersion(HttpVersion.HTTP_1_1);
    int code = response.status().code();
    boolean sized =
        HttpUtil.isContentLengthSet(response)
            || request.isHead()
            || code == HttpResponseStatus.NO_CONTENT.code()
            || code == HttpResponseStatus.NOT_MODIFIED.code();
    if (!request.takesChunks()) {
      response.headers().remove(HttpHeaderNames.TRANSFER_ENCODING);
    } else if (!sized && !HttpUtil.isTransferEncodingChunked(response)) {
      response.headers().add("Transfer-Encoding", "chunked");
    }
    boolean keepAlive = request.keepsAlive() && (sized || request.takesChunks());
    if (!keepAlive || !request.takesChunks()) {
      response.headers().add("Connection", keepAlive ? "keep-alive" : "close");
    }
    keepRedirectAtFront(response, request, application);
    return keepAlive;
  }

  /**
   * An application that is configured with its own address would lead the client past the front.
   */
  private static void keepRedirectAtFront(
      HttpResponse response, ReceivedRequest request, String application) {
    String location = response.headers().get(HttpHeaderNames.LOCATION);
    String host = request.host();
    if (location != null && host != null) {
      String own = "^http://" + Pattern.quote(application) + "(?=[/?#]|$)";
      String moved = location.replaceFirst(own, Matcher.quoteReplacement("http://" + host));
      if (!moved.equals(location)) {
        response.headers().set("Location", moved);
      }
    }
  }
}
