package dev.augur.cli;

import static dev.augur.cli.Invocation.augur;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each suite of examples/suites, unchanged and under its agent, reports the races of its races.txt
 * and no other, and is clean after its fix.patch. {@code -Dsuites=rails,node} chooses some.
 */
@Timeout(900)
class SuitesTest {
  private static final Pattern PLACE = Pattern.compile("/findings/(\\d+)/code/\\d+/(path|line)");

  @TempDir Path folder;

  static List<String> suites() throws IOException {
    String chosen = System.getProperty("suites");
    if (chosen != null) {
      return List.of(chosen.split(",", -1));
    }
    try (Stream<Path> folders = Files.list(AgentRig.SUITES)) {
      return folders
          .filter(suite -> Files.exists(suite.resolve("races.txt")))
          .map(suite -> suite.getFileName().toString())
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("suites")
  void itsRacesAreFoundAtTheirLinesAndGoWithTheFix(String name) throws Exception {
    AgentRig rig = new AgentRig(folder);
    rig.copySuite(name);
    Path racy = rig.record("./run-tests").trace();
    Invocation report = augur("predict", racy, "--format", "json");
    List<String> expected = Files.readAllLines(rig.project().resolve("races.txt"));
    List<List<String>> failing = failingPlaces(report.out());
    assertThat(failing).as(report.out()).hasSameSizeAs(expected);
    for (String place : expected) {
      assertThat(failing)
          .as("one finding at %s", place)
          .filteredOn(places -> places.contains(place))
          .hasSize(1);
    }

    Invocation fixed =
        augur("predict", rig.record("patch --quiet -p1 <fix.patch && ./run-tests").trace());
    assertThat(fixed.status()).as(fixed.out()).isEqualTo(ExitStatus.CLEAN);
  }

  /** For each finding that fails the run, the FILE:LINE of its conflicting statements. */
  private static List<List<String>> failingPlaces(String report) throws IOException {
    List<List<String>> failing = new ArrayList<>();
    List<String> places = new ArrayList<>();
    String path = "";
    try (JsonParser json = new JsonFactory().createParser(report)) {
      for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
        String pointer = json.getParsingContext().pathAsPointer().toString();
        if (token == JsonToken.START_OBJECT && pointer.matches("/findings/\\d+")) {
          places = new ArrayList<>();
        } else if (token == JsonToken.VALUE_TRUE && pointer.matches("/findings/\\d+/fails")) {
          failing.add(places);
        } else if (token == JsonToken.VALUE_STRING && PLACE.matcher(pointer).matches()) {
          path = json.getText();
        } else if (token == JsonToken.VALUE_NUMBER_INT && PLACE.matcher(pointer).matches()) {
          places.add(path + ":" + json.getText());
        }
      }
    }
    return failing;
  }
}
