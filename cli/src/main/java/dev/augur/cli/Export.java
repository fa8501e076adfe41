package dev.augur.cli;

import dev.augur.cli.report.Entry;
import dev.augur.cli.report.Report;
import dev.augur.cli.text.WholeFile;
import dev.augur.cli.text.WholeFile.Readers;
import dev.augur.cli.text.Words;
import dev.augur.predictor.result.Finding;
import dev.augur.replay.JUnitSource;
import dev.augur.replay.SqlScript;
import dev.augur.replay.sql.RefusedSql;
import dev.augur.trace.InputException;
import dev.augur.trace.file.TraceFiles;
import dev.augur.trace.text.Printable;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Writes each finding as files that reproduce it, named after its fingerprint. */
final class Export {
  private Export() {}

  static void write(Report report, Path folder, PrintWriter err) {
    List<Entry<Finding>> findings = Entry.shown(report.findings());
    try {
      Files.createDirectories(folder);
    } catch (IOException failure) {
      throw new InputException(folder + ": " + TraceFiles.cause(failure), failure);
    }
    findings.forEach(entry -> requireReplaceable(entry.item(), folder));
    findings.forEach(entry -> write(entry.item(), folder, err));
    err.println(
        Printable.of("augur: exported " + Words.count(findings.size(), "race") + " to " + folder));
  }

  private static void requireReplaceable(Finding finding, Path folder) {
    String what = "an export of Augur's";
    WholeFile.requireReplaceable(
        trace(finding, folder), what, head -> head.contains("\"augur-trace\""));
    WholeFile.requireReplaceable(
        script(finding, folder), what, head -> head.startsWith("-- Augur: "));
    WholeFile.requireReplaceable(test(finding, folder), what, head -> head.contains("Augur"));
  }

  /** These run, so they hold recorded rows unmasked, and only their owner may read them. */
  private static void write(Finding finding, Path folder, PrintWriter err) {
    TraceFiles.write(finding.witness().trace(), trace(finding, folder), true);
    try {
      WholeFile.write(
          script(finding, folder), Readers.OWNER, out -> out.write(SqlScript.of(finding)));
      WholeFile.write(
          test(finding, folder), Readers.OWNER, out -> out.write(JUnitSource.of(finding)));
    } catch (RefusedSql refusal) {
      err.println(
          Printable.of(
              "augur: no script for " + finding.fingerprint() + ": " + refusal.getMessage()));
    }
  }

  private static Path trace(Finding finding, Path folder) {
    return folder.resolve(finding.fingerprint() + ".json");
  }

  private static Path script(Finding finding, Path folder) {
    return folder.resolve(finding.fingerprint() + ".sql");
  }

  private static Path test(Finding finding, Path folder) {
    return folder.resolve(JUnitSource.className(finding) + ".java");
  }
}
