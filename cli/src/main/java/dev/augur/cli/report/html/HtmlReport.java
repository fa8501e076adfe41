package dev.augur.cli.report.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.augur.cli.report.Entry;
import dev.augur.cli.report.Headline;
import dev.augur.cli.report.Report;
import dev.augur.cli.report.ReportView;
import dev.augur.cli.report.Reported;
import dev.augur.cli.report.Reported.Part;
import dev.augur.cli.report.Version;
import dev.augur.cli.report.Wording;
import dev.augur.cli.text.ShortSql;
import dev.augur.cli.text.Words;
import dev.augur.predictor.result.UnmodelledShape;
import dev.augur.trace.text.Spelling;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** One page that needs no network. Its style and script are fixed, in {@code page.html}. */
public final class HtmlReport {
  private static final String SLOT = "<!-- report -->";
  private static final int OPEN_AT_FIRST = 3;

  private final Markup html = new Markup();
  private final Report report;

  private HtmlReport(Report report) {
    this.report = report;
  }

  public static void write(Report report, ReportView view, Writer out) throws IOException {
    HtmlReport body = new HtmlReport(report);
    body.write(view);
    try (InputStream page = HtmlReport.class.getResourceAsStream("page.html")) {
      String template = new String(Objects.requireNonNull(page).readAllBytes(), UTF_8);
      out.write(template.replace(SLOT, body.html.toString()));
    }
  }

  private void write(ReportView view) {
    List<Reported> causes = Reported.in(report, Part.CAUSES);
    List<Entry<UnmodelledShape>> unmodelled = Entry.shown(report.unmodelled());
    html.open("header", "class", Spelling.of(report.verdict()));
    html.element("p", "Augur " + Version.current(), "class", "product");
    html.element("h1", Headline.of(report));
    Headline.qualifications(report).forEach(sentence -> html.element("p", sentence));
    html.open("nav");
    tile("races", causes.size(), "cause");
    tile("hazards", Reported.in(report, Part.HAZARDS).size(), "hazard");
    tile("unmodelled", unmodelled.size(), "unmodelled shape");
    tile("searched", report.statements().total(), "statement");
    html.close().close();

    sentences(
        "incomplete",
        "Why the analysis is incomplete",
        report.incomplete().stream().map(Wording::reason).toList());
    FindingCard cards = new FindingCard(html, report);
    if (!causes.isEmpty()) {
      section("races", "Causes");
      if (causes.size() > 1) {
        table(causes);
      }
      for (int index = 0; index < causes.size(); index++) {
        cards.draw(causes.get(index), index < OPEN_AT_FIRST || view.verbose());
      }
      html.close();
    }
    for (Part part : List.of(Part.UNSETTLED, Part.HAZARDS, Part.FOLDED)) {
      folded(part, cards, part != Part.FOLDED || view.verbose());
    }
    unmodelled(unmodelled);
    sentences("aborts", Wording.NEEDLESS_ABORTS, Wording.needlessAborts(report));
    sentences("searched", "What was searched", Wording.searched(report));
    if (view.statistics()) {
      statistics();
    }
  }

  private void table(List<Reported> causes) {
    html.open("table", "class", "plain causes");
    row("th", List.of("Rank", "Damage", "Code"));
    for (Reported cause : causes) {
      FindingCard.badge(html.open("tr").open("td"), cause).close();
      html.open("td")
          .element("a", cause.damage().sentence(), "href", "#" + FindingCard.id(cause))
          .close();
      html.open("td").element("code", cause.code(report.sources())).close().close();
    }
    html.close();
  }

  private void folded(Part part, FindingCard cards, boolean isOpen) {
    List<Reported> all = Reported.in(report, part);
    if (all.isEmpty()) {
      return;
    }
    html.open(
        "details", "id", Spelling.of(part), "class", "part", isOpen ? "open" : "data-closed", "");
    html.open("summary").element("h2", Wording.heading(report, part, all.size())).close();
    if (part == Part.HAZARDS) {
      html.element("p", Wording.HAZARDS, "class", "faint");
    }
    all.forEach(one -> cards.draw(one, false));
    html.close();
  }

  private void tile(String section, long count, String noun) {
    html.open("a", "href", "#" + section).element("b", Words.number(count));
    html.text(count == 1 ? noun : noun + "s").close();
  }

  private Markup section(String id, String heading) {
    return html.open("section", "id", id).element("h2", heading);
  }

  private void sentences(String id, String heading, List<String> sentences) {
    if (!sentences.isEmpty()) {
      section(id, heading).list(sentences).close();
    }
  }

  private void unmodelled(List<Entry<UnmodelledShape>> shapes) {
    if (shapes.isEmpty()) {
      return;
    }
    section("unmodelled", "Not modelled").open("table", "class", "plain");
    row("th", List.of("Count", "Statement", "Reason"));
    for (Entry<UnmodelledShape> entry : shapes) {
      html.open("tr").element("td", Words.number(entry.count()));
      html.open("td").element("code", ShortSql.of(entry.item().shape(), Set.of())).close();
      html.element("td", entry.item().reason()).close();
    }
    html.close().close();
  }

  private void statistics() {
    List<List<String>> table = Wording.statistics(report);
    section("statistics", "Statistics").open("table", "class", "plain");
    table.forEach(cells -> row(cells == table.get(0) ? "th" : "td", cells));
    html.close().close();
  }

  private void row(String tag, List<String> cells) {
    html.open("tr");
    cells.forEach(cell -> html.element(tag, cell));
    html.close();
  }
}
