package dev.augur.cli.report.html;

import dev.augur.cli.report.WitnessRows;
import dev.augur.cli.text.Words;
import dev.augur.predictor.result.Witness;
import java.util.List;

/** An interleaving as a table with a lane for each unit. What is folded opens on a click. */
final class LanesTable {
  private static final int COLOURS = 4;
  private static final int LONGEST_SQL = 8000;

  private final Markup html;
  private final WitnessRows interleaving;
  private final Witness witness;

  LanesTable(Markup html, WitnessRows interleaving) {
    this.html = html;
    this.interleaving = interleaving;
    this.witness = interleaving.witness();
  }

  static String colour(int unit) {
    return "lane" + unit % COLOURS;
  }

  void draw() {
    List<Witness.Unit> units = witness.units();
    html.open("div", "class", "scroll").open("table", "class", "lanes");
    html.open("thead").open("tr").element("td", "", "class", "step");
    for (int unit = 0; unit < units.size(); unit++) {
      Witness.Unit lane = units.get(unit);
      html.open("th", "class", colour(unit)).element("b", lane.name()).text(lane.description());
      String caller = WitnessRows.caller(lane);
      if (caller != null) {
        html.element("div", caller, "class", "caller");
      }
      html.close();
    }
    html.close().close().open("tbody");
    interleaving.rows(true).forEach(this::row);
    html.close().close().close();
  }

  private void row(WitnessRows.Row row) {
    String number = row instanceof WitnessRows.Shown shown ? "" + (shown.step() + 1) : "";
    html.open("tr").element("td", number, "class", "step");
    for (int unit = 0; unit < witness.units().size(); unit++) {
      html.open("td", "class", colour(unit));
      if (unit == row.unit() && row instanceof WitnessRows.Shown shown) {
        step(shown.step());
      } else if (unit == row.unit() && row instanceof WitnessRows.Folded folded) {
        fold(folded);
      }
      html.close();
    }
    html.close();
  }

  private void step(int index) {
    Witness.Step step = witness.steps().get(index);
    html.open("div", "class", interleaving.isOnEdge(index) ? "statement edge" : "statement");
    sql(html, interleaving, step.sql());
    String response = interleaving.response(step);
    String recorded = interleaving.recorded(step);
    if (response != null) {
      html.open("div", "class", "response").text("→ ");
      html.element(recorded == null ? "span" : "mark", response).close();
    }
    if (recorded != null) {
      html.element("div", "recorded: " + recorded, "class", "response recorded");
    }
    html.close();
  }

  private void fold(WitnessRows.Folded folded) {
    html.open("details", "class", "fold").element("summary", folded.label());
    html.open("ol", "start", folded.start() + 1);
    for (Witness.Step step : witness.steps().subList(folded.start(), folded.end())) {
      html.element("li", interleaving.shortSql(step.sql()));
    }
    html.close().close();
  }

  /** The statement in short, and behind a click in full if something was left out. */
  static void sql(Markup html, WitnessRows interleaving, String sql) {
    String brief = interleaving.shortSql(sql);
    if (!brief.contains("…")) {
      html.element("code", brief);
      return;
    }
    html.open("details", "class", "sql").open("summary").element("code", brief).close();
    html.element("code", Words.shortened(sql, LONGEST_SQL), "class", "whole").close();
  }
}
