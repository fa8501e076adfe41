package dev.augur.cli;

import dev.augur.cli.report.ReportView;
import picocli.CommandLine.Option;

/** How text looks. */
final class ViewOptions {
  enum When {
    AUTO,
    ALWAYS,
    NEVER
  }

  static final class Whens extends Choices<When> {
    Whens() {
      super(When.values());
    }
  }

  @Option(
      names = {"-v", "--verbose"},
      description = "Fold and shorten nothing.")
  private boolean verbose;

  @Option(
      names = "--color",
      paramLabel = "WHEN",
      converter = Whens.class,
      completionCandidates = Whens.class,
      description = "always, never or auto: on a terminal, unless NO_COLOR is set.")
  private When colour = When.AUTO;

  ReportView view(boolean statistics) {
    return new ReportView(
        Terminal.width(ReportView.PLAIN.width()),
        colour == When.AUTO ? Terminal.wantsColour() : colour == When.ALWAYS,
        verbose,
        statistics,
        false);
  }
}
