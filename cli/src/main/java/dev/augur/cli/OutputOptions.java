package dev.augur.cli;

import dev.augur.cli.report.Report;
import dev.augur.cli.report.ReportView;
import dev.augur.trace.InputException;
import dev.augur.trace.file.TraceFiles;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Where a report goes, and in which formats. */
final class OutputOptions {
  static final class Formats extends Choices<Format> {
    Formats() {
      super(Format.values());
    }
  }

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      converter = Formats.class,
      completionCandidates = Formats.class,
      description = "${COMPLETION-CANDIDATES}. Default: text.")
  private @Nullable Format format;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description =
          "Write the report to FILE, in the format that --format or its name gives (.txt, .json,"
              + " .html, .sarif, .xml), and print the text report. May be repeated.")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = "--export",
      paramLabel = "FOLDER",
      description =
          "For each finding, write its witness as a trace, as a SQL script and as a JUnit test.")
  private @Nullable Path export;

  @Option(names = "--stats", description = "Show assertions, iterations and times.")
  private boolean statistics;

  @Option(names = "--show-secrets", description = "Do not mask passwords, tokens and session ids.")
  private boolean secrets;

  @Mixin private ViewOptions looks = new ViewOptions();

  /** Whether the masked analysis in a JSON report is not enough. */
  boolean needsWholeWitnesses() {
    return secrets || export != null;
  }

  /** Finds now what would otherwise waste a whole analysis, or overwrite one of its inputs. */
  void validate(List<Path> inputs) {
    for (Path file : files) {
      formatOf(file);
      requireWritable(file);
      if (inputs.stream().anyMatch(input -> isSame(input, file))) {
        throw new InputException(file + ": is an input too, and the report would overwrite it");
      }
      Format.requireReplaceable(file);
    }
    if (export != null && Files.exists(export) && !Files.isDirectory(export)) {
      throw new InputException(export + ": not a folder");
    }
  }

  static void requireWritable(Path file) {
    Path folder = file.toAbsolutePath().getParent();
    if (folder == null || Files.isDirectory(file)) {
      throw new InputException(file + ": is a folder");
    }
    if (!Files.isDirectory(folder)) {
      throw new InputException(file + ": no such folder");
    }
    if (!Files.isWritable(Files.exists(file) ? file : folder)) {
      throw new InputException(file + ": permission denied");
    }
  }

  private static boolean isSame(Path input, Path file) {
    try {
      return (Files.exists(input) && Files.exists(file))
          ? Files.isSameFile(input, file)
          : input.toAbsolutePath().normalize().equals(file.toAbsolutePath().normalize());
    } catch (IOException failure) {
      throw new InputException(file + ": " + TraceFiles.cause(failure), failure);
    }
  }

  void write(Report report, PrintWriter out, PrintWriter err) throws IOException {
    ReportView view = looks.view(statistics).showingSecrets(secrets);
    (format == null || !files.isEmpty() ? Format.TEXT : format).write(report, view, out);
    out.flush();
    files.forEach(file -> formatOf(file).write(report, view, file));
    if (export != null) {
      Export.write(report, export, err);
    }
  }

  private Format formatOf(Path file) {
    return format == null ? Format.of(file) : format;
  }
}
