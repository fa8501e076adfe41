package dev.augur.trace.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.augur.trace.Cell;
import dev.augur.trace.WebRequest;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.List;

/** An HTTP request as JSON, in both directions. */
final class WebRequestJson {
  private WebRequestJson() {}

  static void write(JsonGenerator json, WebRequest request) throws IOException {
    json.writeStartObject();
    json.writeNumberField("id", request.id());
    json.writeStringField("route", request.route());
    json.writeNumberField("status", request.status());
    json.writeNumberField("began", request.began());
    json.writeNumberField("ended", request.ended());
    if (request.streamed()) {
      json.writeBooleanField("streamed", true);
    }
    if (request.overlapped()) {
      json.writeBooleanField("overlapped", true);
    }
    json.writeStringField("method", request.method());
    json.writeStringField("target", request.target());
    json.writeArrayFieldStart("headers");
    for (WebRequest.Header header : request.headers()) {
      json.writeArray(new String[] {header.name(), header.value()}, 0, 2);
    }
    json.writeEndArray();
    writeBody(json, request.body().bytes());
    json.writeEndObject();
  }

  static WebRequest read(JsonValues json) throws IOException {
    Integer id = null;
    String method = null;
    String target = null;
    String route = null;
    List<WebRequest.Header> headers = List.of();
    byte[] body = {};
    int status = WebRequest.UNANSWERED;
    Long began = null;
    Long ended = null;
    boolean streamed = false;
    boolean overlapped = false;
    for (String key = json.firstKey(); key != null; key = json.nextKey()) {
      switch (key) {
        case "id" -> id = json.smallInteger();
        case "method" -> method = json.string();
        case "target" -> target = json.string();
        case "route" -> route = json.string();
        case "headers" -> headers = json.list(() -> header(json));
        case "body" -> body = json.string().getBytes(UTF_8);
        case "base64" -> body = json.base64();
        case "status" -> status = json.smallInteger();
        case "began" -> began = json.integer();
        case "ended" -> ended = json.integer();
        case "streamed" -> streamed = json.flag();
        case "overlapped" -> overlapped = json.flag();
        default -> json.skip();
      }
    }
    return new WebRequest(
        json.required(id, "id"),
        json.required(method, "method"),
        json.required(target, "target"),
        json.required(route, "route"),
        headers,
        new Cell.Bytes(body),
        status,
        json.required(began, "began"),
        json.required(ended, "ended"),
        streamed,
        overlapped);
  }

  private static void writeBody(JsonGenerator json, byte[] body) throws IOException {
    if (body.length == 0) {
      return;
    }
    if (isText(body)) {
      json.writeFieldName("body");
      json.writeUTF8String(body, 0, body.length);
    } else {
      json.writeBinaryField("base64", body);
    }
  }

  /** A large body is not decoded only to find out. */
  private static boolean isText(byte[] body) {
    try {
      return body.length <= 1 << 20
          && UTF_8.newDecoder().decode(ByteBuffer.wrap(body)).hasRemaining();
    } catch (CharacterCodingException binary) {
      return false;
    }
  }

  private static WebRequest.Header header(JsonValues json) throws IOException {
    List<String> pair = json.list(json::string);
    if (pair.size() != 2) {
      throw json.mismatch("expected a header's name and value");
    }
    return new WebRequest.Header(pair.get(0), pair.get(1));
  }
}
