package dev.augur.cli.report.terminal;

import dev.augur.cli.report.Report;
import dev.augur.cli.report.Reported;
import dev.augur.cli.report.RowOutcomes;
import dev.augur.cli.report.Sources;
import dev.augur.cli.report.WitnessRows;
import dev.augur.cli.report.Wording;
import dev.augur.predictor.result.Advice;
import dev.augur.predictor.result.DamagedRow;
import dev.augur.predictor.result.Edge;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Fix;
import dev.augur.predictor.result.Witness;
import dev.augur.replay.ReplayResult;
import java.util.List;

/** One finding or hazard in full. */
final class FindingText {
  private static final String BULLET = "    - ";
  private static final int MOST_ROWS = 3;
  private static final int MOST_VARIANTS = 3;

  private final Page page;
  private final Report report;

  FindingText(Page page, Report report) {
    this.page = page;
    this.report = report;
  }

  /** Led by its damage. */
  void full(String number, Reported reported) {
    page.paragraph(number, style(reported), reported.damage().sentence());
    title(reported);
    List<DamagedRow> rows = reported.damage().rows();
    rows(page.view().verbose() ? rows : RowOutcomes.telling(rows));
    application(reported);
    code(reported);
    Finding finding = reported.finding();
    page.heading("  ", "How it happens");
    if (finding != null) {
      page.paragraph("    ", finding.summary());
    }
    new Lanes(page, reported.interleaving()).draw();
    if (finding != null) {
      explanation(finding);
    }
    fixes(reported.advice(), reported.interleaving());
    if (finding != null) {
      variants(finding.variants());
    }
  }

  /** A hazard in a few lines. */
  void brief(String number, Reported hazard) {
    page.paragraph(number, style(hazard), hazard.damage().sentence());
    title(hazard);
    if (!hazard.places().isEmpty() || !hazard.site().callers().isEmpty()) {
      page.paragraph("  Code: ", hazard.code(report.sources()));
    }
    List<Witness.Step> steps = hazard.witness().steps();
    page.paragraph("  At: ", hazard.interleaving().shortSql(steps.get(steps.size() - 1).sql()));
    hazard.advice().fixes().stream()
        .limit(1)
        .forEach(fix -> page.paragraph("  Fix: ", fix.description()));
  }

  static Style style(Reported reported) {
    return switch (reported.grade()) {
      case "harm", "high" -> Style.BAD;
      case "medium", "hazard", "not-repeatable" -> Style.WARNING;
      default -> Style.BOLD;
    };
  }

  private void title(Reported reported) {
    Finding finding = reported.finding();
    page.paragraph("  ", reported.title());
    page.paragraph(
        "  ",
        Style.FAINT,
        String.join(
            " · ",
            finding == null
                ? "hazard"
                : (reported.entry().confirmation() == null ? "" : "predicted with ")
                    + reported.rank()
                    + " rank",
            Wording.occurrences(report, reported.entry()),
            "fingerprint " + reported.site().fingerprint()));
    if (finding != null && reported.entry().confirmation() == null) {
      page.paragraph("  ", Wording.rankReason(finding));
    }
  }

  private void rows(List<DamagedRow> rows) {
    int listed = page.limit(rows, MOST_ROWS);
    for (DamagedRow row : rows.subList(0, listed)) {
      RowOutcomes comparison = RowOutcomes.of(row, page.view().verbose());
      page.heading("  ", "In " + comparison.caption());
      int width =
          comparison.outcomes().stream().mapToInt(one -> one.order().length()).max().orElse(0);
      for (RowOutcomes.After after : comparison.outcomes()) {
        page.paragraph(
            "    after " + after.order() + ":" + " ".repeat(2 + width - after.order().length()),
            after.equals(comparison.outcomes().get(0)) ? Style.CHANGED : Style.PLAIN,
            after.row());
      }
    }
    page.more(rows.size() - listed, "row", "");
  }

  private void application(Reported reported) {
    List<String> sentences = Wording.application(reported);
    if (!sentences.isEmpty()) {
      page.heading("  ", "In the application: " + reported.grade());
      sentences.forEach(sentence -> page.paragraph(BULLET, sentence));
    }
  }

  private void code(Reported reported) {
    List<Sources.Listing> listings = report.sources().listings(reported.places());
    if (!listings.isEmpty() || !reported.callers().isEmpty()) {
      page.heading("  ", "The code");
    }
    reported.callers().forEach(caller -> page.paragraph("    ", caller));
    for (Sources.Listing listing : listings) {
      listing.places().forEach(place -> page.paragraph("    ", place.describe(report.sources())));
      int previous = 0;
      for (Sources.Line line : listing.lines()) {
        if (previous > 0 && line.number() > previous + 1) {
          page.unbroken(Style.FAINT, "          ⋮");
        }
        String text =
            (line.conflicts() ? "    > " : "      ")
                + "%5s │ ".formatted(line.number())
                + line.text();
        page.unbroken(line.conflicts() ? Style.BOLD : Style.FAINT, text);
        previous = line.number();
      }
    }
  }

  private void explanation(Finding finding) {
    if (!finding.edges().isEmpty()) {
      edges(finding);
    }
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
  }

  private void variants(List<Finding> variants) {
    if (variants.isEmpty()) {
      return;
    }
    page.heading("  ", Wording.variantsHeading(variants));
    int listed =
        report.policy().only().isEmpty() ? page.limit(variants, MOST_VARIANTS) : variants.size();
    for (Finding variant : variants.subList(0, listed)) {
      page.paragraph(BULLET, Wording.variant(variant));
      if (page.view().verbose() || report.policy().asksFor(variant.site())) {
        new Lanes(page, new WitnessRows(variant.witness(), variant.site(), variant.edges())).draw();
        page.blank();
      }
    }
    page.more(variants.size() - listed, "variant", "");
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

  private void fixes(Advice advice, WitnessRows interleaving) {
    List<Fix> fixes = advice.fixes();
    if (advice.equals(Advice.NONE)) {
      return;
    }
    page.heading("  ", Wording.fixesHeading(fixes));
    for (int index = 0; index < fixes.size(); index++) {
      Fix fix = fixes.get(index);
      page.paragraph("    " + (index + 1) + ". ", fix.description());
      fix.edits().forEach(edit -> edit(edit, interleaving));
      fix.caveats().forEach(caveat -> page.paragraph("       ! ", caveat));
    }
    advice.notes().forEach(note -> page.paragraph("    ", note));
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
