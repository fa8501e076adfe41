package dev.augur.proxy.decode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.proxy.session.Globals;
import dev.augur.proxy.wire.Collations;
import dev.augur.proxy.wire.DecodingBudget;
import dev.augur.trace.Event;
import dev.augur.trace.Response;
import dev.augur.trace.Server;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The bytes of one connection, in the order in which they passed. */
record Conversation(List<Chunk> chunks) {
  private static final long BUDGET = 32 << 20;

  @SuppressWarnings("ArrayRecordComponent")
  record Chunk(boolean fromClient, long time, byte[] bytes) {}

  /** Decodes to the end, and checks that the decoder neither failed nor kept any memory. */
  List<Object> decode() {
    List<Object> decoded = new ArrayList<>();
    EventSink sink =
        new EventSink() {
          @Override
          public void event(Event event) {
            decoded.add(event);
          }

          @Override
          public int openCursor(Event.Statement statement) {
            decoded.add(statement);
            return decoded.size();
          }

          @Override
          public void fetched(int cursor, Response response) {
            decoded.add(response);
          }
        };
    DecodingBudget budget = new DecodingBudget(BUDGET);
    Collations collations =
        new Collations(
            Map.of(63, "binary", 8, "latin1_swedish_ci", 13, "sjis_japanese_ci"),
            "utf8mb4_general_ci");
    ConnectionDecoder decoder =
        new ConnectionDecoder(
            1,
            new Shared(
                new Globals(new Server("8.4", Map.of(), Map.of(), 0)), collations, budget, sink));
    for (Chunk chunk : chunks) {
      if (chunk.fromClient()) {
        decoder.fromClient(chunk.time(), chunk.bytes(), 0, chunk.bytes().length);
      } else {
        decoder.fromServer(chunk.time(), chunk.bytes(), 0, chunk.bytes().length);
      }
    }
    decoder.close(Long.MAX_VALUE, "the end");
    assertThat(budget.available()).isEqualTo(BUDGET);
    assertThat(decoded)
        .noneMatch(event -> event instanceof Event.Gap gap && gap.reason().contains("failed with"));
    return decoded;
  }
}
