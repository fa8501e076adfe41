package dev.augur.cli;

import dev.augur.cli.report.Report;
import dev.augur.cli.report.ReportView;
import dev.augur.cli.report.html.HtmlReport;
import dev.augur.cli.report.machine.JUnitReport;
import dev.augur.cli.report.machine.JsonReport;
import dev.augur.cli.report.machine.SarifReport;
import dev.augur.cli.report.terminal.TextReport;
import dev.augur.trace.InputException;
import dev.augur.trace.file.TraceFiles;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** The forms of a report. */
public enum Format {
  TEXT(".txt"),
  JSON(".json"),
  HTML(".html"),
  SARIF(".sarif"),
  JUNIT(".xml");

  private final String extension;

  Format(String extension) {
    this.extension = extension;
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

  public void write(Report report, ReportView view, Path file) {
    try (Writer out = Files.newBufferedWriter(file)) {
      write(report, view.plain(), out);
    } catch (IOException failure) {
      throw new InputException(file + ": " + TraceFiles.cause(failure), failure);
    }
  }

  public void write(Report report, ReportView view, Writer out) throws IOException {
    switch (this) {
      case TEXT -> out.write(TextReport.of(report, view));
      case JSON -> JsonReport.of(report, view).write(out);
      case HTML -> HtmlReport.write(report, view, out);
      case SARIF -> SarifReport.of(report).write(out);
      case JUNIT -> JUnitReport.write(report, view.plain(), out);
    }
  }
}
