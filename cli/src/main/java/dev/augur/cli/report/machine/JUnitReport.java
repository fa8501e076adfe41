package dev.augur.cli.report.machine;

import dev.augur.cli.report.Report;
import dev.augur.cli.report.ReportView;
import dev.augur.cli.report.Reported;
import dev.augur.cli.report.Wording;
import dev.augur.cli.report.terminal.TextReport;
import dev.augur.confirm.result.Judgement;
import dev.augur.trace.text.Printable;
import dev.augur.trace.text.Spelling;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** JUnit XML: a test for each finding and hazard, and one for whether the search was complete. */
public final class JUnitReport {
  private JUnitReport() {}

  /** Each but the last is the name of an element. */
  private enum Outcome {
    FAILURE,
    ERROR,
    SKIPPED,
    PASSED
  }

  private record Case(String group, String name, Outcome outcome, String message, String text) {}

  public static void write(Report report, ReportView view, Writer out) throws IOException {
    List<Case> cases = new ArrayList<>();
    for (Reported reported : Reported.all(report)) {
      cases.add(judged(reported, TextReport.ofOne(report, reported, view)));
    }
    boolean isComplete = report.incomplete().isEmpty();
    cases.add(
        new Case(
            "augur.analysis",
            "The search is complete",
            isComplete ? Outcome.PASSED : Outcome.ERROR,
            isComplete ? "" : Wording.reason(report.incomplete().get(0)),
            TextReport.ofSearch(report, view)));
    try {
      write(cases, XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out));
    } catch (XMLStreamException failure) {
      throw new IOException(failure.getMessage(), failure);
    }
  }

  private static Case judged(Reported reported, String text) {
    String group = reported.finding() == null ? "augur.hazards" : "augur.races";
    String name = reported.title() + " [" + reported.site().fingerprint() + "]";
    if (reported.fails()) {
      return new Case(group, name, Outcome.FAILURE, reported.damage().sentence(), text);
    }
    boolean isOpen =
        reported.entry().standing().isShown()
            && reported.entry().judgement() == Judgement.NOT_REPEATABLE;
    return new Case(
        group, name, isOpen ? Outcome.ERROR : Outcome.SKIPPED, Wording.excuse(reported), text);
  }

  private static void write(List<Case> cases, XMLStreamWriter xml) throws XMLStreamException {
    xml.writeStartDocument("UTF-8", "1.0");
    xml.writeCharacters("\n");
    xml.writeStartElement("testsuite");
    xml.writeAttribute("name", "augur");
    xml.writeAttribute("tests", Integer.toString(cases.size()));
    xml.writeAttribute("failures", count(cases, Outcome.FAILURE));
    xml.writeAttribute("errors", count(cases, Outcome.ERROR));
    xml.writeAttribute("skipped", count(cases, Outcome.SKIPPED));
    for (Case test : cases) {
      xml.writeCharacters("\n");
      xml.writeStartElement("testcase");
      xml.writeAttribute("classname", test.group());
      xml.writeAttribute("name", Printable.of(test.name()));
      if (test.outcome() == Outcome.PASSED) {
        xml.writeStartElement("system-out");
      } else {
        xml.writeStartElement(Spelling.of(test.outcome()));
        xml.writeAttribute("message", Printable.of(test.message()));
      }
      xml.writeCharacters(test.text());
      xml.writeEndElement();
      xml.writeEndElement();
    }
    xml.writeCharacters("\n");
    xml.writeEndElement();
    xml.writeCharacters("\n");
    xml.flush();
  }

  private static String count(List<Case> cases, Outcome outcome) {
    return Long.toString(cases.stream().filter(test -> test.outcome() == outcome).count());
  }
}
