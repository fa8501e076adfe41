package dev.augur.cli.report.terminal;

import dev.augur.cli.policy.Standing;
import dev.augur.cli.report.Entry;
import dev.augur.cli.report.Headline;
import dev.augur.cli.report.Report;
import dev.augur.cli.report.ReportView;
import dev.augur.cli.report.Wording;
import dev.augur.cli.text.ShortSql;
import dev.augur.cli.text.Words;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Hazard;
import dev.augur.predictor.result.Incompleteness;
import dev.augur.predictor.result.UnmodelledShape;
import dev.augur.trace.text.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The verdict, the findings, the hazards, what was left out and what was searched. */
public final class TextReport {
  private static final int IN_FULL = 10;
  private static final int LISTED = 30;

  private final Report report;
  private final Page page;
  private final FindingText details;

  private TextReport(Report report, ReportView view) {
    this.report = report;
    this.page = new Page(view);
    this.details = new FindingText(page, report);
  }

  public static String of(Report report, ReportView view) {
    TextReport text = new TextReport(report, view);
    text.write();
    return text.page.toString();
  }

  /** One finding, for a format that embeds it. */
  public static String ofFinding(Report report, Entry<Finding> finding, ReportView view) {
    Page page = new Page(view);
    new FindingText(page, report).finding("", finding);
    return page.toString();
  }

  /** One hazard, for a format that embeds it. */
  public static String ofHazard(Report report, Entry<Hazard> hazard, ReportView view) {
    Page page = new Page(view);
    new FindingText(page, report).hazard("", hazard, true);
    return page.toString();
  }

  /** What was left out and what was searched, for a format that embeds it. */
  public static String ofSearch(Report report, ReportView view) {
    TextReport text = new TextReport(report, view);
    text.search();
    return text.page.toString();
  }

  private void write() {
    verdict();
    List<Entry<Finding>> findings = Entry.shown(report.findings());
    findings(findings);
    hazards(Entry.shown(report.hazards()));
    search();
    if (findings.size() > 1) {
      // The top has scrolled away by now.
      page.blank();
      verdict();
    }
  }

  private void search() {
    incomplete(report.incomplete());
    unmodelled(Entry.shown(report.unmodelled()));
    sentences(Wording.NEEDLESS_ABORTS, Wording.needlessAborts(report));
    sentences("What was searched", Wording.searched(report));
    if (page.view().statistics()) {
      page.heading("", "Statistics");
      page.table(Wording.statistics(report));
    }
  }

  private void verdict() {
    Style style =
        switch (report.verdict()) {
          case VIOLATION -> Style.BAD;
          case INCOMPLETE -> Style.WARNING;
          case CLEAN -> Style.GOOD;
        };
    page.unbroken(style, Headline.of(report));
    Headline.qualifications(report).forEach(sentence -> page.paragraph("", sentence));
  }

  private void findings(List<Entry<Finding>> findings) {
    if (findings.size() > 1) {
      page.blank();
      List<List<String>> rows = new ArrayList<>();
      rows.add(List.of("", "Rank", "Fingerprint", "Race"));
      int listed = limit(findings, LISTED);
      for (Entry<Finding> entry : findings.subList(0, listed)) {
        Finding finding = entry.item();
        rows.add(
            List.of(
                rows.size() + ".",
                Spelling.of(finding.rank()),
                finding.fingerprint(),
                Wording.title(finding)));
      }
      page.table(rows);
      more(findings.size() - listed, "race", "");
    }
    int inFull = limit(findings, IN_FULL);
    for (int index = 0; index < inFull; index++) {
      page.blank();
      page.rule("━".repeat(page.view().width()));
      details.finding((index + 1) + ". ", findings.get(index));
    }
    if (!findings.isEmpty()) {
      page.blank();
      page.rule("━".repeat(page.view().width()));
    }
    more(findings.size() - inFull, "race", ", and --only FINGERPRINT shows one");
  }

  private void hazards(List<Entry<Hazard>> hazards) {
    if (hazards.isEmpty()) {
      return;
    }
    page.heading("", Words.count(hazards.size(), "hazard"));
    page.paragraph("  ", Wording.HAZARDS);
    int listed = limit(hazards, IN_FULL);
    for (int index = 0; index < listed; index++) {
      Entry<Hazard> entry = hazards.get(index);
      page.blank();
      boolean withLanes = page.view().verbose() || entry.standing() == Standing.FAILING;
      details.hazard("H" + (index + 1) + ". ", entry, withLanes);
    }
    more(hazards.size() - listed, "hazard", "");
  }

  private void incomplete(List<Incompleteness> reasons) {
    sentences("Why the analysis is incomplete", reasons.stream().map(Wording::reason).toList());
  }

  private void unmodelled(List<Entry<UnmodelledShape>> shapes) {
    if (shapes.isEmpty()) {
      return;
    }
    page.heading("", "Not modelled");
    int listed = limit(shapes, LISTED);
    for (Entry<UnmodelledShape> entry : shapes.subList(0, listed)) {
      String sql = entry.item().shape();
      page.paragraph("  - ", page.view().verbose() ? sql : ShortSql.of(sql, Set.of()));
      page.paragraph(
          "    ",
          Style.FAINT,
          Words.count(entry.count(), "statement") + ": " + entry.item().reason());
    }
    more(shapes.size() - listed, "shape", "");
  }

  private void sentences(String heading, List<String> sentences) {
    if (!sentences.isEmpty()) {
      page.heading("", heading);
      sentences.forEach(sentence -> page.paragraph("  - ", sentence));
    }
  }

  private int limit(List<?> items, int usual) {
    return page.view().verbose() ? items.size() : Math.min(items.size(), usual);
  }

  private void more(int count, String noun, String hint) {
    if (count > 0) {
      page.blank();
      page.paragraph(
          "  ",
          "… and " + Words.count(count, "more " + noun) + ". --verbose shows all" + hint + ".");
    }
  }
}
