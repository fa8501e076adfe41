package dev.augur.cli.report.terminal;

import dev.augur.cli.report.Entry;
import dev.augur.cli.report.Headline;
import dev.augur.cli.report.Report;
import dev.augur.cli.report.ReportView;
import dev.augur.cli.report.Reported;
import dev.augur.cli.report.Reported.Part;
import dev.augur.cli.report.Wording;
import dev.augur.cli.text.ShortSql;
import dev.augur.cli.text.Words;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Incompleteness;
import dev.augur.predictor.result.UnmodelledShape;
import java.util.List;
import java.util.Set;

/** The verdict, the findings, the hazards, what was left out and what was searched. */
public final class TextReport {
  private static final int IN_FULL = 10;
  private static final int LISTED = 30;
  private static final int TABLE_MARGINS = 12;
  private static final int LONGEST_CELL = 240;
  private static final String ONE = ", and --only FINGERPRINT shows one";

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

  /** One finding or hazard, for a format that embeds it. */
  public static String ofOne(Report report, Reported reported, ReportView view) {
    Page page = new Page(view);
    new FindingText(page, report).full("", reported);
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
    List<Reported> causes = Reported.in(report, Part.CAUSES);
    if (causes.size() > 1) {
      table(causes);
    }
    inFull("", causes, page.limit(causes, IN_FULL));
    folded(Part.UNSETTLED, "U");
    hazards(Reported.in(report, Part.HAZARDS));
    folded(Part.FOLDED, "L");
    search();
    if (causes.size() > 1) {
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

  private void table(List<Reported> causes) {
    int grade = causes.stream().mapToInt(one -> one.grade().length()).max().orElse(0);
    int room = page.view().width() - TABLE_MARGINS - grade;
    List<Integer> widths = List.of(4, grade, room - room * 2 / 5, room * 2 / 5);
    page.blank();
    page.columns(
        widths,
        Style.FAINT,
        List.of(List.of(""), List.of("Rank"), List.of("Damage"), List.of("Code")));
    int listed = page.limit(causes, LISTED);
    for (int index = 0; index < listed; index++) {
      Reported cause = causes.get(index);
      page.columns(
          widths,
          Style.PLAIN,
          List.of(
              List.of((index + 1) + "."),
              List.of(cause.grade()),
              List.of(Words.shortenedBetweenWords(cause.damage().sentence(), LONGEST_CELL)),
              List.of(cause.code(report.sources()), cause.site().fingerprint())));
    }
    page.more(causes.size() - listed, "race", "");
  }

  private void inFull(String prefix, List<Reported> all, int shown) {
    for (int index = 0; index < shown; index++) {
      page.blank();
      page.rule("━".repeat(page.view().width()));
      details.full(prefix + (index + 1) + ". ", all.get(index));
    }
    if (shown > 0) {
      page.blank();
      page.rule("━".repeat(page.view().width()));
    }
    page.more(all.size() - shown, "race", ONE);
  }

  private void hazards(List<Reported> hazards) {
    if (hazards.isEmpty()) {
      return;
    }
    page.heading("", Wording.heading(report, Part.HAZARDS, hazards.size()));
    page.paragraph("  ", Wording.HAZARDS);
    if (page.view().verbose()) {
      inFull("H", hazards, hazards.size());
      return;
    }
    int listed = page.limit(hazards, IN_FULL);
    for (int index = 0; index < listed; index++) {
      page.blank();
      details.brief("H" + (index + 1) + ". ", hazards.get(index));
    }
    page.more(hazards.size() - listed, "hazard", ONE);
  }

  /** A line or two for each. */
  private void folded(Part part, String prefix) {
    List<Reported> all = Reported.in(report, part);
    if (all.isEmpty()) {
      return;
    }
    page.heading("", Wording.heading(report, part, all.size()));
    if (page.view().verbose()) {
      inFull(prefix, all, all.size());
      return;
    }
    int listed = page.limit(all, IN_FULL);
    for (Reported one : all.subList(0, listed)) {
      Finding finding = one.finding();
      page.paragraph("  " + one.site().fingerprint() + "  ", one.title());
      page.paragraph(
          "    ",
          Style.FAINT,
          finding != null && one.entry().confirmation() == null
              ? finding.reason()
              : one.damage().sentence());
    }
    page.more(all.size() - listed, "race", ONE);
  }

  private void incomplete(List<Incompleteness> reasons) {
    sentences("Why the analysis is incomplete", reasons.stream().map(Wording::reason).toList());
  }

  private void unmodelled(List<Entry<UnmodelledShape>> shapes) {
    if (shapes.isEmpty()) {
      return;
    }
    page.heading("", "Not modelled");
    int listed = page.limit(shapes, LISTED);
    for (Entry<UnmodelledShape> entry : shapes.subList(0, listed)) {
      String sql = entry.item().shape();
      page.paragraph("  - ", page.view().verbose() ? sql : ShortSql.of(sql, Set.of()));
      page.paragraph(
          "    ",
          Style.FAINT,
          Words.count(entry.count(), "statement") + ": " + entry.item().reason());
    }
    page.more(shapes.size() - listed, "shape", "");
  }

  private void sentences(String heading, List<String> sentences) {
    if (!sentences.isEmpty()) {
      page.heading("", heading);
      sentences.forEach(sentence -> page.paragraph("  - ", sentence));
    }
  }
}
