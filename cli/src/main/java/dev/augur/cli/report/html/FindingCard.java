package dev.augur.cli.report.html;

import dev.augur.cli.report.CodePlace;
import dev.augur.cli.report.Report;
import dev.augur.cli.report.Reported;
import dev.augur.cli.report.RowOutcomes;
import dev.augur.cli.report.Sources;
import dev.augur.cli.report.WitnessRows;
import dev.augur.cli.report.Wording;
import dev.augur.cli.text.Words;
import dev.augur.predictor.result.Advice;
import dev.augur.predictor.result.DamagedRow;
import dev.augur.predictor.result.Edge;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Fix;
import dev.augur.predictor.result.Hazard;
import dev.augur.replay.ReplayResult;
import dev.augur.trace.text.Spelling;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One finding or hazard: a line that opens to the whole explanation. */
final class FindingCard {
  private final Markup html;
  private final Report report;

  FindingCard(Markup html, Report report) {
    this.html = html;
    this.report = report;
  }

  void draw(Reported reported, boolean isOpen) {
    Finding finding = reported.finding();
    ReplayResult replay = finding == null ? null : report.replay(finding);
    html.open("details", "id", id(reported), "class", "card", isOpen ? "open" : "data-closed", "");
    badge(html.open("summary"), reported);
    html.element("span", reported.title(), "class", "title");
    if (replay != null) {
      String badge = replay.isConfirmed() ? "badge clean" : "badge medium";
      html.element("span", replay.isConfirmed() ? "confirmed" : "not reproduced", "class", badge);
    }
    html.element("code", reported.site().fingerprint(), "class", "fingerprint").close();
    html.open("div", "class", "body").element("p", reported.damage().sentence(), "class", "lead");
    String occurrences = Words.capitalized(Wording.occurrences(report, reported.entry())) + ".";
    html.element(
        "p",
        finding == null || reported.entry().confirmation() != null
            ? occurrences
            : Wording.rankReason(finding) + " " + occurrences,
        "class",
        "faint");
    RowOutcomes.telling(reported.damage().rows()).forEach(this::row);
    if (!Wording.application(reported).isEmpty()) {
      html.element("h3", "In the application").list(Wording.application(reported));
    }
    code(reported);
    html.element("h3", "How it happens");
    if (finding != null) {
      html.element("p", finding.summary());
    }
    new LanesTable(html, reported.interleaving()).draw();
    if (finding != null) {
      explanation(finding, replay);
    }
    fixes(reported.advice(), reported.interleaving());
    if (finding != null) {
      variants(finding.variants());
    }
    html.close().close();
  }

  /** A hazard may share its code site with a finding, and with hazards of other kinds. */
  static String id(Reported reported) {
    String fingerprint = reported.site().fingerprint();
    return reported.entry().item() instanceof Hazard hazard
        ? Spelling.of(hazard.kind()) + "-" + fingerprint
        : fingerprint;
  }

  static Markup badge(Markup html, Reported reported) {
    return html.element("span", reported.grade(), "class", "badge " + reported.grade());
  }

  private void row(DamagedRow row) {
    RowOutcomes comparison = RowOutcomes.of(row, false);
    html.open("table", "class", "rows").element("caption", "In " + comparison.caption());
    for (RowOutcomes.After after : comparison.outcomes()) {
      html.open("tr").element("th", "after " + after.order()).open("td").open("code");
      html.element(after.equals(comparison.outcomes().get(0)) ? "mark" : "span", after.row());
      html.close().close().close();
    }
    html.close();
  }

  private void code(Reported reported) {
    List<Sources.Listing> listings = report.sources().listings(reported.places());
    if (!listings.isEmpty() || !reported.callers().isEmpty()) {
      html.element("h3", "The code");
    }
    reported.callers().forEach(caller -> html.element("div", caller, "class", "caller"));
    for (Sources.Listing listing : listings) {
      for (CodePlace place : listing.places()) {
        html.element("div", place.describe(report.sources()), "class", "caller");
      }
      if (!listing.lines().isEmpty()) {
        html.open("ol", "class", "source");
        int next = listing.lines().get(0).number();
        for (Sources.Line line : listing.lines()) {
          String style =
              (line.conflicts() ? "edge high" : "") + (line.number() > next ? " gap" : "");
          html.element("li", line.text(), "value", line.number(), "class", style);
          next = line.number() + 1;
        }
        html.close();
      }
    }
  }

  private void explanation(Finding finding, @Nullable ReplayResult replay) {
    if (!finding.edges().isEmpty()) {
      cycle(finding);
    }
    if (replay != null) {
      html.element("h3", "On the server").element("p", Wording.replay(replay));
    }
    if (report.question() == Report.Question.PREDICT) {
      html.element("h3", "What this assumes").list(Wording.assumptions(finding));
    }
  }

  private void variants(List<Finding> variants) {
    if (!variants.isEmpty()) {
      html.element("h3", Wording.variantsHeading(variants));
    }
    for (Finding variant : variants) {
      html.open("details", "id", variant.fingerprint())
          .element("summary", Wording.variant(variant));
      new LanesTable(html, new WitnessRows(variant.witness(), variant.site(), variant.edges()))
          .draw();
      html.close();
    }
  }

  private void cycle(Finding finding) {
    html.element("h3", "Why no serial order fits").open("div", "class", "why");
    new CyclePicture(html, finding.witness(), finding.edges()).draw();
    html.open("ul");
    for (Edge edge : finding.edges()) {
      html.element("li", edge.because());
    }
    if (finding.dangerousStructure() != null) {
      html.element(
          "li", Wording.dangerousStructure(finding.dangerousStructure(), finding.witness()));
    }
    html.close().close();
  }

  private void fixes(Advice advice, WitnessRows interleaving) {
    if (advice.equals(Advice.NONE)) {
      return;
    }
    html.element("h3", Wording.fixesHeading(advice.fixes())).open("ol", "class", "fixes");
    for (Fix fix : advice.fixes()) {
      html.open("li").text(fix.description());
      for (Fix.Edit edit : fix.edits()) {
        if (edit.before() != null) {
          edit("del", edit.before(), interleaving);
        }
        edit("ins", edit.after(), interleaving);
      }
      fix.caveats().forEach(caveat -> html.element("p", caveat, "class", "caveat"));
      html.close();
    }
    html.close();
    advice.notes().forEach(note -> html.element("p", note, "class", "faint"));
  }

  private void edit(String tag, String sql, WitnessRows interleaving) {
    LanesTable.sql(html.open(tag), interleaving, sql);
    html.close();
  }
}
