package dev.augur.cli.report.terminal;

import static dev.augur.cli.text.Words.number;

import dev.augur.cli.report.ReportView;
import dev.augur.cli.report.Wording;
import dev.augur.cli.text.ShortSql;
import dev.augur.cli.text.Words;
import dev.augur.predictor.result.Overview;
import dev.augur.predictor.result.UnitAccount;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** What a trace holds. */
public final class OverviewText {
  private static final int LISTED = 25;

  private final Page page;

  private OverviewText(ReportView view) {
    this.page = new Page(view);
  }

  public static String of(String trace, Overview overview, ReportView view) {
    OverviewText text = new OverviewText(view);
    text.summary(trace, overview);
    text.table(
        "Units",
        List.of("Count", "Writing", "Kind"),
        overview.units().stream()
            .map(units -> List.of(number(units.count()), number(units.writing()), units.kind()))
            .toList());
    text.requests("Left out", overview, true);
    text.requests("Requests and transactions", overview, false);
    text.table(
        "Tables",
        List.of("Rows", "Reads", "Writes", "Name"),
        overview.tables().stream()
            .sorted((one, other) -> Long.compare(uses(other), uses(one)))
            .map(
                table ->
                    List.of(
                        number(table.rows()),
                        number(table.reads()),
                        number(table.writes()),
                        table.name()))
            .toList());
    text.shapes("Shapes that are not modelled", overview, false);
    text.shapes("Shapes that are modelled", overview, true);
    return text.page.toString();
  }

  private static long uses(Overview.TableUse table) {
    return table.reads() + table.writes();
  }

  private void summary(String trace, Overview overview) {
    page.paragraph(
        "",
        Style.BOLD,
        "%s: %s over %s, on %s."
            .formatted(
                trace,
                Words.count(overview.sessions(), "session"),
                Words.seconds(overview.length()),
                overview.server()));
    page.paragraph("", Wording.coverage(overview.statements()));
    overview.notes().forEach(note -> page.paragraph("", note));
    if (!overview.incomplete().isEmpty()) {
      page.heading("", "Why an analysis would be incomplete");
      overview.incomplete().forEach(reason -> page.paragraph("  - ", Wording.reason(reason)));
    }
  }

  private void requests(String heading, Overview overview, boolean leftOut) {
    table(
        heading,
        List.of("Statements", "Unit"),
        overview.account().stream()
            .filter(unit -> leftOut == (unit.standing() == UnitAccount.Standing.LEFT_OUT))
            .map(unit -> List.of(number(unit.statements()), fate(unit)))
            .toList());
  }

  private static String fate(UnitAccount unit) {
    String caller = unit.caller();
    return unit.name()
        + (caller == null || unit.name().contains(caller) ? "" : ", " + caller)
        + (unit.writes() ? ", which writes — " : " — ")
        + (unit.reason() == null ? unit.standing().label() : unit.reason());
  }

  private void shapes(String heading, Overview overview, boolean modelled) {
    List<List<String>> rows = new ArrayList<>();
    for (Overview.ShapeUse shape : overview.shapes()) {
      if (modelled == (shape.reason() == null)) {
        String sql = page.view().verbose() ? shape.shape() : ShortSql.of(shape.shape(), Set.of());
        rows.add(
            modelled
                ? List.of(number(shape.count()), sql)
                : List.of(
                    number(shape.count()), number(shape.modelled()), sql + " — " + shape.reason()));
      }
    }
    table(heading, modelled ? List.of("Count", "SQL") : List.of("Count", "Modelled", "SQL"), rows);
  }

  private void table(String heading, List<String> names, List<List<String>> rows) {
    if (rows.isEmpty()) {
      return;
    }
    int listed = page.view().verbose() ? rows.size() : Math.min(rows.size(), LISTED);
    List<List<String>> table = new ArrayList<>(rows.subList(0, listed));
    table.add(0, names);
    page.heading("", heading);
    page.table(table);
    if (listed < rows.size()) {
      page.paragraph("  ", "… and " + number(rows.size() - listed) + " more. --verbose shows all.");
    }
  }
}
