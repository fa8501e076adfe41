package dev.augur.trace.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import dev.augur.trace.Cell;
import dev.augur.trace.Context;
import dev.augur.trace.Database;
import dev.augur.trace.Event;
import dev.augur.trace.InputException;
import dev.augur.trace.IsolationLevel;
import dev.augur.trace.Response;
import dev.augur.trace.Server;
import dev.augur.trace.Trace;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TraceFilesTest {
  /** Version 1 as it is documented, with sorted keys. It must be readable for ever. */
  private static final String VERSION_1 =
      """
      {"databases": [{"collation": "c", "name": "d", "objects": [{"definition": "v", "kind": "view", "name": "v"}],
        "tables": [{"columns": ["a", "b"], "definition": "t", "name": "t", "rows": [["é😀", null]]}]}],
       "events": [
        {"collation": "c", "foundRows": true, "session": 1, "time": 1, "type": "open"},
        {"context": {"autocommit": true, "database": "d", "inTransaction": false, "isolation": "read-committed"}, "id": 1, "type": "define"},
        {"id": 2, "sql": "SELECT ?", "type": "define"},
        {"columns": ["a"], "id": 3, "type": "define"},
        {"context": 1, "cursor": 1, "later": {"key": []}, "parameters": [-5, {"number": "1.10"}, {"base64": "/wA="}],
         "response": {"unseen": "open"}, "session": 1, "sql": 2, "time": 5, "took": 3},
        {"context": 1, "response": {"parts": [{"affected": 1, "generatedKey": "18446744073709551615"}, {"error": 1062, "message": "m"}, {"unseen": "u"}]},
         "session": 1, "sql": "CALL p()", "time": 7, "took": 1},
        {"cursor": 1, "response": {"columns": 3, "rows": [["1"]]}, "type": "fetched"},
        {"session": 1, "time": 8, "type": "ping"}, {"session": 1, "time": 9, "type": "reset"},
        {"reason": "r", "session": 1, "time": 10, "type": "gap"}, {"session": 1, "time": 11, "type": "close"}],
       "finished": true, "format": "augur-trace",
       "server": {"clockOffset": 4, "defaultCollations": {"s": "c"}, "variables": {"k": "v"}, "version": "8.4"},
       "version": 1}
      """;

  private static final Context CONTEXT =
      new Context("d", IsolationLevel.READ_COMMITTED, true, true, false, null);
  private static final Trace TRACE =
      new Trace(
          new Server("8.4", Map.of("k", "v"), Map.of("s", "c"), 4),
          List.of(
              new Database(
                  "d",
                  "c",
                  List.of(
                      new Database.Table(
                          "t",
                          "t",
                          List.of("a", "b"),
                          List.of(List.of(new Cell.Text("é😀"), Cell.NULL)),
                          false)),
                  List.of(new Database.StoredObject(Database.StoredObject.Kind.VIEW, "v", "v")))),
          List.of(
              new Event.Open(1, 1, true, "c"),
              new Event.Statement(
                  1,
                  2,
                  5,
                  "SELECT ?",
                  List.of(
                      new Cell.Numeric("-5"),
                      new Cell.Numeric("1.10"),
                      new Cell.Bytes(new byte[] {-1, 0})),
                  new Response.Rows(List.of("a"), List.of(List.of(new Cell.Text("1")))),
                  CONTEXT),
              new Event.Statement(
                  1,
                  6,
                  7,
                  "CALL p()",
                  List.of(),
                  new Response.Several(
                      List.of(
                          new Response.Count(1, -1),
                          new Response.Failure(1062, "m"),
                          new Response.Unseen("u"))),
                  CONTEXT),
              new Event.Ping(1, 8),
              new Event.Reset(1, 9),
              new Event.Gap(1, 10, "r"),
              new Event.Close(1, 11)),
          true);

  @TempDir Path folder;

  private static Trace read(byte[] bytes) {
    return TraceFiles.read(new ByteArrayInputStream(bytes), "t.json");
  }

  private byte[] written(String name) throws IOException {
    TraceFiles.write(TRACE, folder.resolve(name));
    return Files.readAllBytes(folder.resolve(name));
  }

  @Test
  void versionOneIsReadInAnyLayout() throws IOException {
    StringWriter pretty = new StringWriter();
    try (JsonParser parser = TraceFormat.JSON.createParser(written("t.json"));
        JsonGenerator generator =
            TraceFormat.JSON.createGenerator(pretty).useDefaultPrettyPrinter()) {
      parser.nextToken();
      generator.copyCurrentStructure(parser);
    }
    for (String text :
        List.of(VERSION_1, "\ufeff" + VERSION_1.replace("\n", "\r\n"), pretty.toString())) {
      assertThat(read(text.getBytes(UTF_8))).isEqualTo(TRACE);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"t.json", "t.json.gz"})
  void aFileIsPrivateAndNeverOverwrittenUnasked(String name) throws IOException {
    assertThat(read(written(name))).isEqualTo(TRACE);
    Path file = folder.resolve(name);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
    Trace other = new Trace(TRACE.server(), List.of(), List.of(), false);
    assertThatThrownBy(() -> TraceFiles.write(other, file)).hasMessageContaining("--force");
    assertThat(TraceFiles.read(file)).isEqualTo(TRACE);
    TraceFiles.write(other, file, true);
    assertThat(TraceFiles.read(file)).isEqualTo(other);
  }

  @Test
  void badInputGetsOneLine() throws IOException {
    Map.of(
            "",
            "the file is empty",
            "hello",
            "not an Augur trace",
            "{\"version\": 7, \"events\": 1}",
            "not an Augur trace",
            "{\"a\":" + "[".repeat(100_000),
            "nested more than 32",
            VERSION_1.replace("\"version\": 1", "\"version\": 3").replace("ping", "novel"),
            "written in format version 3",
            VERSION_1.replace("1.10", "1; DROP TABLE t"),
            "damaged trace: expected a number at line",
            VERSION_1.replace("[[\"1\"]]", "[[]]"),
            "damaged trace: a row has 0 cells",
            VERSION_1.replace("define", "Define"),
            "damaged trace: an unknown type of event",
            VERSION_1 + VERSION_1,
            "more follows")
        .forEach(
            (text, cause) ->
                assertThatThrownBy(() -> read(text.getBytes(UTF_8)))
                    .isInstanceOf(InputException.class)
                    .hasMessageStartingWith("t.json: " + cause));
    Path file = folder.resolve("huge.json");
    assertThatThrownBy(() -> TraceFiles.read(file)).hasMessage(file + ": no such file or folder");
    try (RandomAccessFile sparse = new RandomAccessFile(file.toFile(), "rw")) {
      sparse.setLength(TraceFiles.MAXIMUM_BYTES + 1);
    }
    assertThatThrownBy(() -> TraceFiles.read(file)).hasMessageContaining("limit of 2 GiB");
    byte[] compressed = written("t.json.gz");
    assertThatThrownBy(
            () ->
                TraceReader.read(
                    TraceInput.open(new ByteArrayInputStream(compressed), compressed.length)))
        .hasMessageContaining("limit");
  }

  @Test
  void aFileCutAnywhereInItsEventsHoldsTheWholeOnes() throws IOException {
    byte[] bytes = written("t.json");
    String text = new String(bytes, ISO_8859_1);
    for (int length = 0; length < text.lastIndexOf('}'); length++) {
      byte[] cut = Arrays.copyOf(bytes, length);
      if (length < text.indexOf("\"events\":[") + "\"events\":[".length()) {
        assertThatThrownBy(() -> read(cut)).isInstanceOf(InputException.class);
      } else {
        Trace trace = read(cut);
        assertThat(trace.finished()).isFalse();
        assertThat(trace.events()).isEqualTo(TRACE.events().subList(0, trace.events().size()));
        assertThat(trace.events().size())
            .isGreaterThanOrEqualTo(text.substring(0, length).split("\"session\"", -1).length - 2);
      }
    }
  }

  @Test
  void whatWasFlushedToGzipCanBeRead() throws IOException {
    Path file = folder.resolve("t.json.gz");
    try (Draft draft = Draft.create(file, false);
        TraceWriter writer = new TraceWriter(draft.output(), TRACE.server())) {
      draft.publish();
      writer.event(TRACE.events().get(0));
      writer.flush();
      assertThat(TraceFiles.read(file).events()).isEqualTo(TRACE.events().subList(0, 1));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"t.json", "t.json.gz"})
  void corruptionGivesATraceOrOneLine(String name) throws IOException {
    byte[] sound = written(name);
    Random random = new Random(1);
    for (int round = 0; round < 2000; round++) {
      byte[] bytes = sound.clone();
      bytes[random.nextInt(bytes.length)] =
          round % 2 == 0 ? (byte) random.nextInt() : sound[random.nextInt(sound.length)];
      try {
        assertThat(read(bytes).events()).hasSizeLessThanOrEqualTo(TRACE.events().size());
      } catch (InputException refusal) {
        assertThat(refusal.getMessage()).startsWith("t.json: ").doesNotContain("\n");
      }
    }
  }

  @Test
  void mergingAlignsClocksAndStartsFromTheEarliestSnapshot() {
    Server ahead = new Server("8.4", Map.of(), Map.of(), -96);
    Trace later =
        new Trace(
            ahead,
            List.of(new Database("d", "other", List.of(), List.of())),
            List.of(new Event.Ping(1, 106)),
            false);
    Trace merged = Merge.of(List.of(new Merge.Part("b", later), new Merge.Part("a", TRACE)));
    assertThat(merged.databases()).isEqualTo(TRACE.databases());
    assertThat(merged.events())
        .hasSize(8)
        .containsSubsequence(TRACE.events())
        .element(2)
        .isEqualTo(new Event.Ping(2, 6));
    assertThat(merged.finished()).isFalse();
    assertThatThrownBy(
            () -> Merge.of(List.of(new Merge.Part("a", TRACE), new Merge.Part("b", TRACE))))
        .hasMessage("a and b: the same recording twice");
  }
}
