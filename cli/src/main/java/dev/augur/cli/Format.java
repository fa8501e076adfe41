package dev.augur.cli;

import dev.augur.cli.report.ProjectFolder;
import dev.augur.cli.report.Report;
import dev.augur.cli.report.ReportView;
import dev.augur.cli.report.html.HtmlReport;
import dev.augur.cli.report.machine.JUnitReport;
import dev.augur.cli.report.machine.JsonReport;
import dev.augur.cli.report.machine.SarifReport;
import dev.augur.cli.report.terminal.TextReport;
import dev.augur.cli.saved.SavedReport;
import dev.augur.cli.secret.Masking;
import dev.augur.cli.text.WholeFile;
import dev.augur.cli.text.WholeFile.Readers;
import dev.augur.trace.InputException;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The forms of a report. */
public enum Format {
  TEXT(
      ".txt",
      "(Not serializable: |Incomplete: |Serializable: )?"
          + "([Nn]o (new )?race(, but [\\d,]+ hazards?| that fails the run)? found"
          + "|[\\d,]+ (new )?races? (found|happened)"
          + "|some serial order gives every response|([Nn]o|[\\d,]+) (new )?races? did harm)\\sin\\s"),
  JSON(".json", "\\{\\s*\"format\":\\s*\"augur-report\""),
  HTML(".html", "(?s)<!DOCTYPE html>.*<title>Augur report</title>"),
  SARIF(".sarif", "(?s)\\{\\s*\"\\$schema\".*?\"driver\":\\s*\\{\\s*\"name\":\\s*\"Augur\""),
  JUNIT(".xml", "<\\?xml[^>]*>\\s*<testsuite name=\"augur\"");

  private final String extension;

  /** How every such report starts, as a regular expression. */
  private final String opening;

  Format(String extension, String opening) {
    this.extension = extension;
    this.opening = opening;
  }

  /** The format that a file's name asks for. */
  public static Format of(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT).replace(".sarif.json", ".sarif");
    return List.of(values()).stream()
        .filter(format -> name.endsWith(format.extension))
        .findFirst()
        .orElseThrow(
            () ->
                new InputException(
                    file
                        + ": end the name in .txt, .json, .html, .sarif or .xml, or give --format"));
  }

  /** Refuses to lose a file that Augur did not write as a report. */
  static void requireReplaceable(Path file) {
    WholeFile.requireReplaceable(
        file,
        "a report of Augur's",
        head ->
            Stream.of(values())
                .anyMatch(format -> Pattern.compile(format.opening).matcher(head).lookingAt()));
  }

  public void write(Report report, ReportView view, Path file) {
    requireReplaceable(file);
    WholeFile.write(
        file,
        view.secrets() ? Readers.OWNER : Readers.USUAL,
        out -> write(report, view.plain(), out));
  }

  /** Every report passes through here, where it gains its source lines and loses its secrets. */
  public void write(Report report, ReportView view, Writer out) throws IOException {
    Report whole =
        report.withSources(report.sources().completedFor(report, ProjectFolder.current()));
    Report sealed = this == JSON ? SavedReport.sealed(whole, view.statistics()) : whole;
    Report masked = Masking.of(sealed);
    Report shown = view.secrets() ? sealed : masked;
    switch (this) {
      case TEXT -> out.write(TextReport.of(shown, view));
      case JSON ->
          JsonReport.of(shown, view).put(SavedReport.KEY, SavedReport.text(masked)).write(out);
      case HTML -> HtmlReport.write(shown, view, out);
      case SARIF -> SarifReport.of(shown).write(out);
      case JUNIT -> JUnitReport.write(shown, view.plain(), out);
    }
  }

  public String render(Report report, ReportView view) {
    StringWriter out = new StringWriter();
    try {
      write(report, view, out);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return out.toString();
  }
}
