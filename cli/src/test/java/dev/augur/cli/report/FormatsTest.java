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
  static void assertGolden(String name, String actual) throws IOException {
    String stable =
        actual
            .replace('"' + Version.current() + '"', "\"VERSION\"")
            .replaceFirst("(\"saved\": \")[^\"]+", "$1SAVED");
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
    assertGolden(name, format.render(Samples.everything(""), ReportView.PLAIN));
  }

  @Test
  void opensWithItsCausesAndFoldsVariantsAndLowRaces() {
    Finding cause =
        Samples.withVariant(Samples.lostUpdate("a1", Rank.HIGH), Samples.longRequests("a2"));
    Report report =
        Samples.report(
            Policy.DEFAULT,
            Samples.found(
                cause, Samples.lostUpdate("b1", Rank.MEDIUM), Samples.lostUpdate("c1", Rank.LOW)));
    String text = Format.TEXT.render(report, ReportView.PLAIN);
    assertThat(text)
        .containsPattern(
            "Rank +Damage +Code\n +1\\. +high +account.balance ends as 50.* bank.rb:12")
        .containsSubsequence("1 variant of the same cause", "a2", "1 low race", "c1")
        .doesNotContain("fingerprint c1", "column_40 =");
    assertThat(Format.TEXT.render(report, new ReportView(100, false, true, false, false)))
        .contains("fingerprint c1", "column_40 =");
  }

  @Test
  void foldsLongRequestsAndWideStatements() throws IOException {
    Report report = Samples.report(Policy.DEFAULT, Samples.found(Samples.longRequests("f1")));
    assertGolden(
        "folded.txt", Format.TEXT.render(report, new ReportView(120, false, false, true, false)));
    assertThat(Format.TEXT.render(report, new ReportView(120, false, true, false, false)))
        .contains("column_89")
        .doesNotContain("97 statements");
  }

  @ParameterizedTest
  @EnumSource(Format.class)
  void printsNoControlCharacterThatWasRecorded(Format format) throws IOException {
    for (boolean verbose : List.of(false, true)) {
      ReportView view = new ReportView(100, false, verbose, true, false);
      String text = format.render(Samples.everything(Samples.MARKUP), view);
      assertThat(text).contains("onerror");
      assertThat(text.codePoints().filter(next -> next != '\n')).allMatch(Printable::isShown);
    }
  }

  @Test
  void colourChangesNothingButColour() throws IOException {
    Report report = Samples.everything(Samples.MARKUP);
    String coloured = Format.TEXT.render(report, new ReportView(100, true, false, false, false));
    assertThat(coloured).startsWith("\033[1;31m");
    assertThat(coloured.replaceAll("\033\\[[\\d;]+m", "").replaceAll(" +\n", "\n"))
        .isEqualTo(Format.TEXT.render(report, ReportView.PLAIN));
  }

  @Test
  void jsonKeepsRecordedTextExactly() throws IOException {
    assertThat(strings(Format.JSON.render(Samples.everything(Samples.MARKUP), ReportView.PLAIN)))
        .contains("SELECT balance FROM account WHERE id = 1" + Samples.MARKUP);
  }

  @Test
  void sarifMessagesHoldNoLinkOrPlaceholder() throws IOException {
    assertThat(strings(Format.SARIF.render(Samples.everything(Samples.MARKUP), ReportView.PLAIN)))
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
    assertThat(Format.SARIF.render(report, ReportView.PLAIN))
        .contains("\"primaryLocationLineHash\": \"0bbb:1\"")
        .doesNotContain("0aaa");
  }

  @Test
  void junitXmlStaysWellFormed() throws Exception {
    String xml = Format.JUNIT.render(Samples.everything(Samples.MARKUP), ReportView.PLAIN);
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
