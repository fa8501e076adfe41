package dev.augur.proxy.http;

import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.http.HttpContent;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpObject;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.LastHttpContent;
import io.netty.handler.codec.http.TooLongHttpHeaderException;
import io.netty.handler.codec.http.TooLongHttpLineException;
import java.io.ByteArrayOutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Gathers a request's pieces. Only a whole request asks for a turn, so a slow client keeps nobody
 * else waiting.
 */
final class RequestAssembly {
  /** A request that the front will not pass on. The message quotes nothing of it. */
  static final class Unacceptable extends Exception {
    private static final long serialVersionUID = 1;
    private final int code;

    Unacceptable(HttpResponseStatus status, String reason) {
      super(reason);
      code = status.code();
    }

    HttpResponseStatus status() {
      return HttpResponseStatus.valueOf(code);
    }
  }

  private final Turnstile turns;
  private @Nullable HttpRequest head;
  private ByteArrayOutputStream body = new ByteArrayOutputStream(0);

  RequestAssembly(Turnstile turns) {
    this.turns = turns;
  }

  /** Returns the request after its last piece. Its body's bytes stay reserved. */
  @Nullable ReceivedRequest add(HttpObject piece) throws Unacceptable {
    if (piece.decoderResult().isFailure()) {
      throw malformed(piece.decoderResult().cause());
    }
    if (piece instanceof HttpRequest request) {
      check(request);
      head = request;
    }
    if (piece instanceof HttpContent content) {
      int size = content.content().readableBytes();
      checkSize((long) body.size() + size);
      if (!turns.reserve(size)) {
        throw new Unacceptable(
            HttpResponseStatus.SERVICE_UNAVAILABLE,
            "too many large request bodies arrived at once; raise Java's heap with -Xmx");
      }
      body.writeBytes(ByteBufUtil.getBytes(content.content()));
    }
    if (head == null || !(piece instanceof LastHttpContent)) {
      return null;
    }
    ReceivedRequest whole = new ReceivedRequest(head, body.toByteArray());
    forget();
    return whole;
  }

  boolean isUnderWay() {
    return head != null;
  }

  void discard() {
    turns.release(body.size());
    forget();
  }

  private void forget() {
    head = null;
    body = new ByteArrayOutputStream(0);
  }

  private void check(HttpRequest request) throws Unacceptable {
    if (request.protocolVersion().majorVersion() != 1) {
      throw new Unacceptable(
          HttpResponseStatus.HTTP_VERSION_NOT_SUPPORTED, "only HTTP/1.0 and 1.1 are recorded");
    }
    if (request.method().equals(HttpMethod.CONNECT)) {
      throw new Unacceptable(HttpResponseStatus.NOT_IMPLEMENTED, "CONNECT is not passed on");
    }
    List<String> codings = request.headers().getAll(HttpHeaderNames.TRANSFER_ENCODING);
    if (!codings.stream().allMatch("chunked"::equalsIgnoreCase)) {
      throw new Unacceptable(
          HttpResponseStatus.NOT_IMPLEMENTED,
          "a request has a Transfer-Encoding other than chunked");
    }
    checkSize(HttpUtil.getContentLength(request, 0L));
  }

  private void checkSize(long size) throws Unacceptable {
    if (size > turns.bodyLimit()) {
      throw new Unacceptable(
          HttpResponseStatus.REQUEST_ENTITY_TOO_LARGE,
          "a request's body is larger than the limit of " + (turns.bodyLimit() >> 20) + " MiB");
    }
  }

  private static Unacceptable malformed(Throwable cause) {
    String limit = " longer than " + (FrontParts.LONGEST_HEAD >> 10) + " KiB";
    if (cause instanceof TooLongHttpHeaderException) {
      return new Unacceptable(
          HttpResponseStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, "a request's headers are" + limit);
    }
    return cause instanceof TooLongHttpLineException
        ? new Unacceptable(
            HttpResponseStatus.REQUEST_URI_TOO_LONG, "a line of a request is" + limit)
        : new Unacceptable(HttpResponseStatus.BAD_REQUEST, "a request is not valid plain HTTP");
  }
}
