package dev.augur.cli;

import static dev.augur.cli.Invocation.augur;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The commands on the demo's trace. These need no server. */
class CommandLineTest {
  @TempDir Path folder;
  private Path trace;

  @BeforeEach
  void copyTheDemoTrace() throws IOException {
    trace = folder.resolve("bank.json");
    try (InputStream bundled = DemoCommand.class.getResourceAsStream("bank.json")) {
      Files.copy(bundled, trace);
    }
  }

  @Test
  void theRunThatTrainsTheClassArchiveSucceeds() {
    assertThat(Training.run()).isZero();
  }

  /** Words, with {@code ~} for the test's folder. */
  private Invocation run(String line) {
    return augur(
        Arrays.stream(line.split(" ")).map(word -> word.replace("~", folder.toString())).toArray());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          demo | 0 | Lost update on account.balance
          predict ~/bank.json | 1 | 1 race found
          predict ~/bank.json --isolation READ_COMMITTED --no-twins --unit request | 1 | 1 race found
          predict ~/bank.json --isolation generic-read-committed --literal | 1 | Lost update
          predict ~/bank.json --isolation serializable | 0 | bank.json, but 1 hazard (deadlock).
          predict ~/bank.json --isolation serializable --fail-on hazards | 1 | but 1 hazard
          predict ~/bank.json --mode strict --no-twins | 0 | No race found
          predict ~/bank.json --timeout 0 | 3 | Incomplete
          predict ~/bank.json --ignore table:acc* | 0 | Ignored: 1 race
          predict ~/bank.json --fail-on none --stats | 0 | Assertions
          predict ~/bank.json --fail-on none | 0 | No race that fails the run found in
          demo --isolation serializable | 0 | Deadlock
          predict ~/bank.json ~/./bank.json | 1 | 1 race found in 2 traces
          predict ~/bank.json --format json | 1 | "modelled": 4
          check ~/bank.json | 0 | Serializable
          inspect ~/bank.json | 0 | SELECT balance FROM account WHERE id = ?
          inspect ~/bank.json --format json | 0 | "sessions": 2
          help predict | 0 | Examples:
          completion | 0 | "recorded" "read-uncommitted"
          """)
  void answers(String line, int status, String words) {
    Invocation result = run(line);
    assertThat(result.out()).as(result.err()).contains(words);
    assertThat(result.status()).isEqualTo(status);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          predikt ~/bank.json | did you mean 'predict'?
          predict | TRACE
          predict ~/none.json | none.json: no such file
          predict ~/bank.json --isolation strong | is not one of recorded, read-uncommitted
          predict ~/bank.json --timeout soon | is no time
          predict ~/bank.json --units-per-cycle 1 | 2 to 8 units
          predict ~/bank.json --only zz | --only zz: no race or hazard has such a fingerprint
          predict ~/bank.json --ignore account | is no ignore rule
          predict ~/bank.json --baseline ~/none.json | --update-baseline creates it
          predict ~/bank.json --baseline ~/bank.json --update-baseline | not an Augur baseline
          predict ~/bank.json --update-baseline | needs --baseline
          predict ~/bank.json --output ~/./bank.json | would overwrite it
          predict ~/bank.json --output ~/none/report.html | no such folder
          predict ~/bank.json --output ~/report.pdf | or give --format
          predict ~/bank.json --export ~/bank.json | not a folder
          replay ~/bank.json --upstream nowhere --user root | is not HOST:PORT
          """)
  void badUsageIsOneLineAndDamagesNothing(String line, String words) throws IOException {
    byte[] before = Files.readAllBytes(trace);
    Invocation result = run(line);
    assertThat(result.err()).startsWith("augur: ").contains(words).hasLineCount(1);
    assertThat(result.status()).isEqualTo(2);
    assertThat(result.out()).isEmpty();
    assertThat(folder.toFile().list()).containsExactly("bank.json");
    assertThat(trace).hasBinaryContent(before);
  }

  static Stream<Runnable> crashes() {
    return Stream.of(
        () -> {
          throw new OutOfMemoryError();
        },
        () -> {
          throw new StackOverflowError();
        },
        () -> {
          throw new IllegalStateException("two\nlines");
        });
  }

  @ParameterizedTest
  @MethodSource("crashes")
  void aCrashNeverLooksLikeAFinding(Runnable crash) {
    Writer crashing =
        new StringWriter() {
          @Override
          public void write(String text, int offset, int length) {
            crash.run();
          }
        };
    StringWriter err = new StringWriter();
    assertThat(Main.run(new PrintWriter(crashing), new PrintWriter(err), "predict", "" + trace))
        .isEqualTo(2);
    assertThat(err.toString()).startsWith("augur: ").hasLineCount(1);
  }

  @Test
  void oneRunWritesSeveralFormats() {
    assertThat(run("predict ~/bank.json -o ~/a.html -o ~/a.sarif.json -o ~/a.xml").out())
        .startsWith("1 race found");
    assertThat(folder.resolve("a.html")).content().startsWith("<!DOCTYPE html>");
    assertThat(folder.resolve("a.sarif.json")).content().contains("\"2.1.0\"");
    assertThat(folder.resolve("a.xml")).content().contains("failures=\"1\"");
  }

  @Test
  void sarifPutsAResultOnTheLineThatACommentNames() throws IOException {
    String comment = "/*file='/app/bank.rb',line='12'*/ SELECT balance";
    Files.writeString(trace, Files.readString(trace).replace("SELECT balance", comment));
    assertThat(run("predict ~/bank.json --format sarif").out())
        .containsPattern("\"uri\": \"app/bank.rb\"\\s*},\\s*\"region\": \\{\\s*\"startLine\": 12")
        .doesNotContain(folder.toString());
  }

  @Test
  void anExportedWitnessIsATraceThatIsNotSerializable() {
    String fingerprint = run("predict ~/bank.json --export ~/races").fingerprints().get(0);
    assertThat(folder.resolve("races").toFile().list()).hasSize(3).contains(fingerprint + ".sql");
    Invocation check = run("check ~/races/" + fingerprint + ".json");
    assertThat(check.out()).startsWith("Not serializable");
    assertThat(check.status()).isEqualTo(1);
  }
}
