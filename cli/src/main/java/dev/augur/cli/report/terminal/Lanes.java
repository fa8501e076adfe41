package dev.augur.cli.report.terminal;

import dev.augur.cli.report.WitnessRows;
import dev.augur.cli.report.terminal.Page.Span;
import dev.augur.predictor.result.Witness;
import java.util.ArrayList;
import java.util.List;

/** An interleaving in columns, one for each unit, with time running down. */
final class Lanes {
  private static final int MARGIN = 6;
  private static final int NARROWEST = 28;
  private static final String BAR = " │ ";

  private final Page page;
  private final WitnessRows interleaving;
  private final List<Witness.Unit> units;
  private final int width;

  Lanes(Page page, WitnessRows interleaving) {
    this.page = page;
    this.interleaving = interleaving;
    this.units = interleaving.witness().units();
    this.width = Math.max(NARROWEST, (page.view().width() - MARGIN) / units.size() - BAR.length());
  }

  void draw() {
    page.blank();
    row("", units.stream().map(this::header).toList());
    page.rule("  " + "─".repeat(MARGIN - 2) + ("─┼─" + "─".repeat(width)).repeat(units.size()));
    for (WitnessRows.Row row : interleaving.rows(!page.view().verbose())) {
      List<List<Span>> cells = new ArrayList<>();
      units.forEach(unit -> cells.add(List.of()));
      String number = "";
      if (row instanceof WitnessRows.Shown shown) {
        cells.set(row.unit(), step(shown.step()));
        number = Integer.toString(shown.step() + 1);
      } else if (row instanceof WitnessRows.Folded folded) {
        cells.set(row.unit(), Page.spans("", Style.FAINT, folded.label(), width));
      }
      row(number, cells);
    }
  }

  private List<Span> header(Witness.Unit unit) {
    List<Span> lines = Page.spans(unit.name() + ": ", Style.BOLD, unit.description(), width);
    String caller = WitnessRows.caller(unit);
    if (caller != null) {
      lines.addAll(Page.spans("", Style.PLAIN, caller, width));
    }
    return lines;
  }

  private List<Span> step(int index) {
    Witness.Step step = interleaving.witness().steps().get(index);
    boolean verbose = page.view().verbose();
    Style style = interleaving.isOnEdge(index) ? Style.BOLD : Style.PLAIN;
    List<Span> lines =
        Page.spans("", style, verbose ? step.sql() : interleaving.shortSql(step.sql()), width);
    if (verbose && step.recordedSql() != null) {
      lines.addAll(Page.spans("  ", Style.FAINT, "recorded as " + step.recordedSql(), width));
    }
    String response = interleaving.response(step);
    String recorded = interleaving.recorded(step);
    if (response != null) {
      lines.addAll(
          Page.spans("  → ", recorded == null ? Style.FAINT : Style.CHANGED, response, width));
    }
    if (recorded != null) {
      lines.addAll(Page.spans("  ! ", Style.CHANGED, "recorded: " + recorded, width));
    }
    return lines;
  }

  private void row(String number, List<List<Span>> cells) {
    int height = cells.stream().mapToInt(List::size).max().orElse(0);
    for (int line = 0; line < height; line++) {
      String label = line == 0 ? number : "";
      List<Span> spans = new ArrayList<>();
      spans.add(new Span(Style.FAINT, padding(label, MARGIN) + label));
      for (List<Span> cell : cells) {
        Span span = line < cell.size() ? cell.get(line) : Span.EMPTY;
        spans.add(new Span(Style.FAINT, BAR));
        spans.add(span);
        spans.add(new Span(Style.PLAIN, padding(span.text(), width)));
      }
      page.line(spans);
    }
  }

  private static String padding(String text, int width) {
    return " ".repeat(Math.max(0, width - Wrapping.width(text)));
  }
}
