package dev.augur.trace.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.augur.trace.Cell;
import dev.augur.trace.Context;
import dev.augur.trace.Event;
import dev.augur.trace.Frame;
import dev.augur.trace.IsolationLevel;
import dev.augur.trace.Response;
import dev.augur.trace.Server;
import dev.augur.trace.Trace;
import dev.augur.trace.WebRequest;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What version 2 of the format adds. */
class RequestsAndFramesTest {
  private static final Server SERVER = new Server("8.4", Map.of(), Map.of(), 0);
  private static final Frame VIEW = new Frame("shop/views.py", 12, "buy");
  private static final Frame MODEL = new Frame("shop/models.py", 7, "save");

  @TempDir Path folder;

  private static Event.Statement statement(long time, int request, Frame... frames) {
    Context context = new Context("d", IsolationLevel.READ_COMMITTED, true, true, false, null);
    return new Event.Statement(
        1,
        time,
        time,
        "DO 0",
        List.of(),
        new Response.Count(0, 0),
        context,
        request,
        List.of(frames));
  }

  private static WebRequest request(int id, long began, byte[] body) {
    List<WebRequest.Header> headers =
        List.of(new WebRequest.Header("Cookie", "a=1"), new WebRequest.Header("Cookie", "b=2"));
    return new WebRequest(
        id,
        "POST",
        "/orders/7?x=1",
        "POST /orders/{id}",
        headers,
        new Cell.Bytes(body),
        201,
        began,
        began + 5,
        id == 1,
        id == 2);
  }

  private static Trace read(String json) {
    return TraceFiles.read(new ByteArrayInputStream(json.getBytes(UTF_8)), "t.json");
  }

  @Test
  void bothSurviveTheFileAndEachFrameIsStoredOnce() throws IOException {
    Trace trace =
        new Trace(
            SERVER,
            List.of(),
            List.of(
                statement(1, 1, MODEL, VIEW), statement(2, 2, VIEW), statement(3, 0, MODEL, VIEW)),
            List.of(request(2, 2, new byte[] {-1, 0}), request(1, 1, "é=\"😀\"\n".getBytes(UTF_8))),
            true);
    Path file = folder.resolve("t.json");
    TraceFiles.write(trace, file);
    assertThat(TraceFiles.read(file)).isEqualTo(trace);
    assertThat(Files.readString(file)).containsOnlyOnce(VIEW.path()).containsOnlyOnce(MODEL.path());
    assertThat(trace.request(2)).isEqualTo(request(2, 2, new byte[] {-1, 0}));
    assertThat(trace.request(WebRequest.NONE)).isNull();
  }

  @Test
  void statementsCanBeReassignedAndNeverNameAMissingRequest() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (TraceWriter writer = new TraceWriter(bytes, SERVER)) {
      writer.event(statement(1, 1));
      writer.event(statement(2, 1));
      writer.request(request(1, 1, new byte[0]));
      writer.event(statement(9, 2));
      writer.reassign(WebRequest.NONE, List.of(1));
    }
    String json = bytes.toString(UTF_8);
    assertThat(read(json).events())
        .containsExactly(statement(1, 1), statement(2, 0), statement(9, 0));
    assertThatThrownBy(() -> read(json.replace("[1]", "[3]") + "],\"finished\":true}"))
        .hasMessageContaining("a position that holds no statement");
  }

  @Test
  void mergingNumbersRequestsInTheOrderInWhichTheyBegan() {
    byte[] none = {};
    Trace first =
        new Trace(
            SERVER,
            List.of(),
            List.of(statement(1, 1, VIEW), statement(21, 2)),
            List.of(request(1, 0, none), request(2, 20, none)),
            true);
    Trace second =
        new Trace(
            new Server("8.4", Map.of(), Map.of(), 10),
            List.of(),
            List.of(statement(1, 1, MODEL)),
            List.of(request(1, 0, none)),
            true);
    Trace merged = Merge.of(List.of(new Merge.Part("a", first), new Merge.Part("b", second)));
    assertThat(merged.requests()).extracting(WebRequest::began).containsExactly(0L, 10L, 20L);
    List<Event.Statement> statements =
        merged.events().stream().map(Event.Statement.class::cast).toList();
    assertThat(statements).extracting(Event.Statement::request).containsExactly(1, 2, 3);
    assertThat(statements)
        .extracting(Event.Statement::frames)
        .containsExactly(List.of(VIEW), List.of(MODEL), List.of());
  }
}
