package dev.augur.cli.report.terminal;

import dev.augur.cli.report.Entry;
import dev.augur.cli.report.Report;
import dev.augur.cli.report.WitnessRows;
import dev.augur.cli.report.Wording;
import dev.augur.predictor.result.Edge;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Fix;
import dev.augur.predictor.result.Hazard;
import dev.augur.predictor.result.Witness;
import dev.augur.replay.ReplayResult;
import dev.augur.trace.text.Spelling;
import java.util.List;

/** One finding or hazard in full. */
final class FindingText {
  private static final String BULLET = "    - ";

  private final Page page;
  private final Report report;

  FindingText(Page page, Report report) {
    this.page = page;
    this.report = report;
  }

  void finding(String number, Entry<Finding> entry) {
    Finding finding = entry.item();
    Style style =
        switch (finding.rank()) {
          case HIGH -> Style.BAD;
          case MEDIUM -> Style.WARNING;
          case LOW -> Style.BOLD;
        };
    page.paragraph(number, style, Wording.title(finding));
    facts(Spelling.of(finding.rank()) + " rank", entry, finding.fingerprint());
    page.blank();
    page.paragraph("  ", finding.summary());
    WitnessRows interleaving = new WitnessRows(finding.witness(), finding.site(), finding.edges());
    new Lanes(page, interleaving).draw();
    edges(finding);
    ReplayResult replay = report.replay(finding);
    if (replay != null) {
      page.heading("  ", "On the server");
      page.paragraph(
          "    ", replay.isConfirmed() ? Style.GOOD : Style.WARNING, Wording.replay(replay));
    }
    if (report.question() == Report.Question.PREDICT) {
      page.heading("  ", "What this assumes");
      Wording.assumptions(finding).forEach(sentence -> page.paragraph(BULLET, sentence));
    }
    fixes(finding, interleaving);
  }

  void hazard(String number, Entry<Hazard> entry, boolean withLanes) {
    Hazard hazard = entry.item();
    page.paragraph(number, Style.WARNING, Wording.title(hazard));
    facts("hazard", entry, hazard.fingerprint());
    page.paragraph("  ", hazard.summary());
    WitnessRows interleaving = new WitnessRows(hazard.witness(), hazard.site(), List.of());
    if (withLanes) {
      new Lanes(page, interleaving).draw();
    } else {
      List<Witness.Step> steps = hazard.witness().steps();
      page.paragraph("  at ", interleaving.shortSql(steps.get(steps.size() - 1).sql()));
    }
  }

  private void facts(String kind, Entry<?> entry, String fingerprint) {
    page.paragraph(
        "  ",
        Style.FAINT,
        String.join(" · ", kind, Wording.occurrences(report, entry), "fingerprint " + fingerprint));
  }

  private void edges(Finding finding) {
    page.heading("  ", "Why no serial order fits");
    for (Edge edge : finding.edges()) {
      page.paragraph(BULLET, edge.because());
    }
    if (finding.dangerousStructure() != null) {
      page.paragraph(
          "    ", Wording.dangerousStructure(finding.dangerousStructure(), finding.witness()));
    }
  }

  private void fixes(Finding finding, WitnessRows interleaving) {
    List<Fix> fixes = finding.advice().fixes();
    if (fixes.isEmpty() && finding.advice().notes().isEmpty()) {
      return;
    }
    page.heading("  ", Wording.fixesHeading(fixes));
    for (int index = 0; index < fixes.size(); index++) {
      Fix fix = fixes.get(index);
      page.paragraph("    " + (index + 1) + ". ", fix.description());
      fix.edits().forEach(edit -> edit(edit, interleaving));
      fix.caveats().forEach(caveat -> page.paragraph("       ! ", caveat));
    }
    finding.advice().notes().forEach(note -> page.paragraph("    ", note));
  }

  private void edit(Fix.Edit edit, WitnessRows interleaving) {
    String before = edit.before();
    String after = interleaving.shortSql(edit.after());
    boolean hidesTheChange = before != null && interleaving.shortSql(before).equals(after);
    // What looks complete gets pasted, so it keeps the backquotes that a reserved word needs.
    boolean whole = page.view().verbose() || hidesTheChange || !after.contains("…");
    if (before != null) {
      page.paragraph("       - ", Style.OLD, whole ? before : interleaving.shortSql(before));
    }
    page.paragraph("       + ", Style.NEW, whole ? edit.after() : after);
  }
}
