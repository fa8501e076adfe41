package dev.augur.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import dev.augur.cli.Format;
import dev.augur.cli.policy.Baseline;
import dev.augur.cli.policy.Policy;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Rank;
import dev.augur.trace.text.Printable;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

/** {@code ./test -Daugur.refreshGolden} rewrites the golden reports. */
class FormatsTest {
  static String render(Format format, Report report, ReportView view) throws IOException {
    StringWriter out = new StringWriter();
    format.write(report, view, out);
    return out.toString();
  }

  private static void assertGolden(String name, String actual) throws IOException {
    String stable = actual.replace('"' + Version.current() + '"', "\"VERSION\"");
    if (System.getProperty("augur.refreshGolden") != null) {
      Files.writeString(Path.of("src/test/resources/golden", name), stable);
      return;
    }
    try (InputStream golden = FormatsTest.class.getResourceAsStream("/golden/" + name)) {
      assertThat(stable)
          .isEqualToNormalizingNewlines(new String(golden.readAllBytes(), StandardCharsets.UTF_8));
    }
  }

  @ParameterizedTest
  @CsvSource({"TEXT,report.txt", "JSON,report.json", "SARIF,report.sarif", "JUNIT,report.xml"})
  void matchesItsGoldenReport(Format format, String name) throws IOException {
    assertGolden(name, render(format, Samples.everything(""), ReportView.PLAIN));
  }

  @Test
  void foldsLongRequestsAndWideStatements() throws IOException {
    Report report = Samples.report(Policy.DEFAULT, Samples.found(Samples.longRequests("f1")));
    assertGolden(
        "folded.txt", render(Format.TEXT, report, new ReportView(120, false, false, true, false)));
    assertThat(render(Format.TEXT, report, new ReportView(120, false, true, false, false)))
        .contains("column_89")
        .doesNotContain("97 statements");
  }

  @ParameterizedTest
  @EnumSource(Format.class)
  void printsNoControlCharacterThatWasRecorded(Format format) throws IOException {
    for (boolean verbose : List.of(false, true)) {
      ReportView view = new ReportView(100, false, verbose, true, false);
      String text = render(format, Samples.everything(Samples.MARKUP), view);
      assertThat(text).contains("onerror");
      assertThat(text.codePoints().filter(next -> next != '\n')).allMatch(Printable::isShown);
    }
  }

  @Test
  void colourChangesNothingButColour() throws IOException {
    Report report = Samples.everything(Samples.MARKUP);
    String coloured = render(Format.TEXT, report, new ReportView(100, true, false, false, false));
    assertThat(coloured).startsWith("\033[1;31m");
    assertThat(coloured.replaceAll("\033\\[[\\d;]+m", "").replaceAll(" +\n", "\n"))
        .isEqualTo(render(Format.TEXT, report, ReportView.PLAIN));
  }

  @Test
  void jsonKeepsRecordedTextExactly() throws IOException {
    assertThat(strings(render(Format.JSON, Samples.everything(Samples.MARKUP), ReportView.PLAIN)))
        .contains("SELECT balance FROM account WHERE id = 1" + Samples.MARKUP);
  }

  @Test
  void sarifMessagesHoldNoLinkOrPlaceholder() throws IOException {
    assertThat(strings(render(Format.SARIF, Samples.everything(Samples.MARKUP), ReportView.PLAIN)))
        .anyMatch(text -> text.contains("{{0}}\\[a\\](1)"));
  }

  @Test
  void sarifLeavesAcceptedRacesOut() throws IOException {
    Finding old = Samples.lostUpdate("0aaa", Rank.HIGH);
    Baseline baseline = Samples.report(Policy.DEFAULT, Samples.found(old)).accepted(Baseline.EMPTY);
    Report report =
        Samples.report(
            Policy.DEFAULT.withBaseline(baseline),
            Samples.found(old, Samples.lostUpdate("0bbb", Rank.HIGH)));
    assertThat(render(Format.SARIF, report, ReportView.PLAIN))
        .contains("\"primaryLocationLineHash\": \"0bbb:1\"")
        .doesNotContain("0aaa");
  }

  @Test
  void junitXmlStaysWellFormed() throws Exception {
    String xml = render(Format.JUNIT, Samples.everything(Samples.MARKUP), ReportView.PLAIN);
    Document parsed =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new InputSource(new StringReader(xml)));
    assertThat(parsed.getElementsByTagName("testcase").getLength()).isEqualTo(3);
    assertThat(parsed.getElementsByTagName("img").getLength()).isZero();
  }

  private static List<String> strings(String json) throws IOException {
    List<String> strings = new ArrayList<>();
    try (JsonParser parser = new JsonFactory().createParser(json)) {
      while (parser.nextToken() != null) {
        strings.add(parser.getText());
      }
    }
    return strings;
  }
}
