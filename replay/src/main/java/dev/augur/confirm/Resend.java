package dev.augur.confirm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import dev.augur.confirm.race.Action;
import dev.augur.confirm.race.Status;
import dev.augur.trace.InputException;
import dev.augur.trace.WebRequest;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Sends a recorded request again, byte for byte, on a connection of its own. So no two wait for one
 * worker, and the connection's end shows when the handler has ended.
 */
final class Resend implements Action {
  private static final Pattern STATUS_LINE =
      Pattern.compile("HTTP/1\\.[01] (\\d{3}).*", Pattern.DOTALL);
  private static final int LONGEST_LINE = 65_536;
  private static final int TIMEOUT_MILLIS = 130_000;

  private final URI application;
  private final WebRequest request;
  private final List<WebRequest.Header> headers;

  Resend(URI application, WebRequest request) {
    this(application, request, request.headers());
  }

  private Resend(URI application, WebRequest request, List<WebRequest.Header> headers) {
    this.application = application;
    this.request = request;
    this.headers = headers;
  }

  /** The same from a visitor without a session, whom no session's lock holds up. */
  Resend anonymous() {
    return new Resend(
        application,
        request,
        headers.stream().filter(header -> !header.name().equalsIgnoreCase("Cookie")).toList());
  }

  static Status status(int code) {
    Status.Kind kind =
        switch (code / 100) {
          case 2 -> Status.Kind.ACCEPTED;
          case 3 -> Status.Kind.REDIRECTED;
          case 4 -> Status.Kind.REFUSED;
          default -> Status.Kind.CRASHED;
        };
    return new Status(kind, code == WebRequest.UNANSWERED ? "nothing" : Integer.toString(code));
  }

  @Override
  public String name() {
    return request.route();
  }

  @Override
  public Status perform() {
    int code = WebRequest.UNANSWERED;
    try (Socket socket = connect(application)) {
      socket.setSoTimeout(TIMEOUT_MILLIS);
      socket.getOutputStream().write(bytes());
      InputStream answer = new BufferedInputStream(socket.getInputStream());
      code = readStatus(answer);
      answer.transferTo(OutputStream.nullOutputStream());
    } catch (IOException ignored) {
      // A worker that dies hangs up. If the whole application died, the next connection says so.
    }
    return status(code);
  }

  static Socket connect(URI application) {
    try {
      Socket socket =
          new Socket(application.getHost(), application.getPort() < 0 ? 80 : application.getPort());
      socket.setTcpNoDelay(true);
      return socket;
    } catch (IOException failure) {
      throw new InputException(
          "cannot reach the application at " + application + ": " + failure.getMessage(), failure);
    }
  }

  private byte[] bytes() {
    byte[] body = request.body().bytes();
    List<String> lines = new ArrayList<>();
    lines.add(request.method() + " " + request.target() + " HTTP/1.1");
    headers.forEach(header -> lines.add(header.name() + ": " + header.value()));
    if (headers.stream().noneMatch(header -> header.name().equalsIgnoreCase("Host"))) {
      lines.add("Host: " + application.getRawAuthority());
    }
    if (body.length > 0 || !request.method().matches("GET|HEAD")) {
      lines.add("Content-Length: " + body.length);
    }
    lines.add("Connection: close");
    byte[] head =
        lines.stream()
            .map(line -> line.replaceAll("[\r\n]", " "))
            .collect(joining("\r\n", "", "\r\n\r\n"))
            .getBytes(ISO_8859_1);
    return ByteBuffer.allocate(head.length + body.length).put(head).put(body).array();
  }

  /** Passes over informational answers, such as early hints. */
  private static int readStatus(InputStream answer) throws IOException {
    while (true) {
      Matcher status = STATUS_LINE.matcher(readLine(answer));
      if (status.matches() && !status.group(1).startsWith("1")) {
        return Integer.parseInt(status.group(1));
      }
    }
  }

  private static String readLine(InputStream answer) throws IOException {
    StringBuilder line = new StringBuilder();
    for (int next = answer.read(); next != '\n'; next = answer.read()) {
      if (next < 0 || line.length() > LONGEST_LINE) {
        throw new EOFException();
      }
      line.append((char) next);
    }
    return line.toString();
  }
}
