package dev.augur.cli.report.html;

import dev.augur.cli.report.Entry;
import dev.augur.cli.report.Report;
import dev.augur.cli.report.WitnessRows;
import dev.augur.cli.report.Wording;
import dev.augur.cli.text.Words;
import dev.augur.predictor.result.Advice;
import dev.augur.predictor.result.CodeSite;
import dev.augur.predictor.result.Edge;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Fix;
import dev.augur.predictor.result.Hazard;
import dev.augur.replay.ReplayResult;
import dev.augur.trace.text.Spelling;
import java.util.List;

/** One finding or hazard: a line that opens to the whole explanation. */
final class FindingCard {
  private final Markup html;
  private final Report report;

  FindingCard(Markup html, Report report) {
    this.html = html;
    this.report = report;
  }

  void finding(Entry<Finding> entry, boolean isOpen) {
    Finding finding = entry.item();
    ReplayResult replay = report.replay(finding);
    begin(finding.fingerprint(), Spelling.of(finding.rank()), Wording.title(finding), isOpen);
    if (replay != null) {
      String badge = replay.isConfirmed() ? "badge clean" : "badge medium";
      html.element("span", replay.isConfirmed() ? "confirmed" : "not reproduced", "class", badge);
    }
    body(entry, finding.site(), finding.summary());
    WitnessRows interleaving = new WitnessRows(finding.witness(), finding.site(), finding.edges());
    new LanesTable(html, interleaving).draw();
    cycle(finding);
    if (replay != null) {
      html.element("h3", "On the server").element("p", Wording.replay(replay));
    }
    if (report.question() == Report.Question.PREDICT) {
      html.element("h3", "What this assumes").list(Wording.assumptions(finding));
    }
    fixes(finding.advice(), interleaving);
    html.close().close();
  }

  void hazard(Entry<Hazard> entry) {
    Hazard hazard = entry.item();
    String id = Spelling.of(hazard.kind()) + "-" + hazard.fingerprint();
    begin(id, "hazard", Wording.title(hazard), false);
    body(entry, hazard.site(), hazard.summary());
    new LanesTable(html, new WitnessRows(hazard.witness(), hazard.site(), List.of())).draw();
    html.close().close();
  }

  private void begin(String id, String badge, String title, boolean isOpen) {
    html.open("details", "id", id, "class", "card", isOpen ? "open" : "data-closed", "");
    html.open("summary").element("span", badge, "class", "badge " + badge);
    html.element("span", title, "class", "title");
  }

  private void body(Entry<?> entry, CodeSite site, String summary) {
    html.element("code", site.fingerprint(), "class", "fingerprint").close();
    html.open("div", "class", "body").element("p", summary, "class", "lead");
    html.element(
        "p", Words.capitalized(Wording.occurrences(report, entry)) + ".", "class", "faint");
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
