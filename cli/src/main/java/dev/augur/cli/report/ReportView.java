package dev.augur.cli.report;

/**
 * How to show a report.
 *
 * @param width of the text report, in columns
 * @param verbose whether to fold and shorten nothing
 * @param statistics whether to show the work done, whose times differ from run to run
 * @param secrets whether to leave credentials unmasked
 */
public record ReportView(
    int width, boolean colour, boolean verbose, boolean statistics, boolean secrets) {
  public static final ReportView PLAIN = new ReportView(100, false, false, false, false);

  /** The same for a file: no colour, and a width that does not depend on a terminal. */
  public ReportView plain() {
    return new ReportView(PLAIN.width(), false, verbose, statistics, secrets);
  }

  public ReportView showingSecrets(boolean shown) {
    return new ReportView(width, colour, verbose, statistics, shown);
  }
}
