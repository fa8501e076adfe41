package dev.augur.cli.report.machine;

import dev.augur.cli.report.Analysis;
import dev.augur.cli.report.Entry;
import dev.augur.cli.report.Headline;
import dev.augur.cli.report.Report;
import dev.augur.cli.report.ReportView;
import dev.augur.cli.report.Version;
import dev.augur.cli.text.JsonObject;
import dev.augur.predictor.result.Account;
import dev.augur.predictor.result.Coverage;
import dev.augur.predictor.result.Incompleteness;
import dev.augur.predictor.result.Overview;
import dev.augur.predictor.result.Search;
import dev.augur.predictor.result.Statistics;
import dev.augur.predictor.result.UnitAccount;
import dev.augur.predictor.result.UnmodelledShape;
import dev.augur.trace.text.Spelling;
import java.time.Duration;
import java.util.List;

/** The whole report as one JSON object. Nothing in it is folded or shortened. */
public final class JsonReport {
  private JsonReport() {}

  public static JsonObject of(Report report, ReportView view) {
    return new JsonObject()
        .put("format", "augur-report")
        .put("version", 1)
        .put("augur", Version.current())
        .put("verdict", report.verdict())
        .put("summary", Headline.of(report))
        .putEach("findings", Entry.shown(report.findings()), new FindingJson(report, view)::finding)
        .putEach("hazards", Entry.shown(report.hazards()), new FindingJson(report, view)::hazard)
        .putEach("incomplete", report.incomplete(), JsonReport::reason)
        .putEach("unmodelled", Entry.shown(report.unmodelled()), JsonReport::unmodelled)
        .put("hidden", hidden(report))
        .put("statements", coverage(report.statements()))
        .putEach("traces", report.analyses(), analysis -> analysis(analysis, view));
  }

  public static JsonObject of(String trace, Overview overview) {
    return new JsonObject()
        .put("format", "augur-overview")
        .put("version", 1)
        .put("trace", trace)
        .put("server", overview.server())
        .put("seconds", seconds(overview.length()))
        .put("sessions", overview.sessions())
        .put("statements", coverage(overview.statements()))
        .putEach(
            "units",
            overview.units(),
            units ->
                new JsonObject()
                    .put("kind", units.kind())
                    .put("count", units.count())
                    .put("writing", units.writing()))
        .putEach(
            "tables",
            overview.tables(),
            table ->
                new JsonObject()
                    .put("name", table.name())
                    .put("rows", table.rows())
                    .put("reads", table.reads())
                    .put("writes", table.writes()))
        .putEach(
            "shapes",
            overview.shapes(),
            shape ->
                new JsonObject()
                    .put("shape", shape.shape())
                    .put("count", shape.count())
                    .put("modelled", shape.modelled())
                    .put("reason", shape.reason()))
        .putEach(
            "account",
            overview.account(),
            unit ->
                new JsonObject()
                    .put("name", unit.name())
                    .put("caller", unit.caller())
                    .put("statements", unit.statements())
                    .put("writes", unit.writes())
                    .put("standing", unit.standing())
                    .put("reason", unit.reason()))
        .put("notes", overview.notes())
        .putEach("incomplete", overview.incomplete(), JsonReport::reason);
  }

  private static JsonObject reason(Incompleteness reason) {
    return new JsonObject()
        .put("cause", reason.cause())
        .put("problem", reason.problem())
        .put("advice", reason.advice());
  }

  private static JsonObject unmodelled(Entry<UnmodelledShape> entry) {
    return new JsonObject()
        .put("fingerprint", entry.item().fingerprint())
        .put("shape", entry.item().shape())
        .put("reason", entry.item().reason())
        .put("count", entry.count())
        .put("tables", entry.item().tables())
        .put("traces", entry.traces());
  }

  private static JsonObject hidden(Report report) {
    return new JsonObject()
        .putEach(
            "findings",
            Entry.hidden(report.findings()),
            entry -> hidden(entry, entry.item().fingerprint()))
        .putEach(
            "hazards",
            Entry.hidden(report.hazards()),
            entry -> hidden(entry, entry.item().fingerprint()))
        .putEach(
            "unmodelled",
            Entry.hidden(report.unmodelled()),
            entry -> hidden(entry, entry.item().fingerprint()));
  }

  private static JsonObject hidden(Entry<?> entry, String fingerprint) {
    return new JsonObject().put("fingerprint", fingerprint).put("reason", entry.standing());
  }

  private static JsonObject coverage(Coverage statements) {
    return new JsonObject().put("total", statements.total()).put("modelled", statements.modelled());
  }

  private static JsonObject analysis(Analysis analysis, ReportView view) {
    Search search = analysis.result().search();
    return new JsonObject()
        .put("trace", analysis.trace())
        .put("statements", coverage(analysis.result().statements()))
        .put("isolation", search.isolation())
        .put("units", search.units())
        .put("windows", search.windows())
        .put("proof", search.proof())
        .put("unitsPerCycle", search.unitsPerCycle())
        .put("instancesPerSite", search.instancesPerSite())
        .put("searched", search.description())
        .put("account", account(search.account()))
        .put("notes", analysis.result().notes())
        .put("needlessAborts", analysis.needlessAborts())
        .put("statistics", view.statistics() ? statistics(analysis.result().statistics()) : null);
  }

  private static JsonObject account(Account account) {
    JsonObject units = new JsonObject();
    for (UnitAccount.Standing standing : UnitAccount.Standing.values()) {
      units.put(Spelling.of(standing), account.count(standing));
    }
    return new JsonObject()
        .put("units", units)
        .putEach(
            "leftOut",
            List.copyOf(account.reasons().entrySet()),
            reason ->
                new JsonObject().put("reason", reason.getKey()).put("count", reason.getValue()))
        .putEach(
            "shortfalls",
            account.shortfalls(),
            one ->
                new JsonObject()
                    .put("measure", one.measure())
                    .put("count", one.count())
                    .put("reason", one.reason()));
  }

  private static JsonObject statistics(Statistics work) {
    return new JsonObject()
        .put("assertions", work.assertions())
        .put("iterations", work.iterations())
        .put("generationSeconds", seconds(work.generation()))
        .put("solvingSeconds", seconds(work.solving()))
        .put("schedules", work.schedules())
        .put("rerunSeconds", seconds(work.rerun()))
        .put("totalSeconds", seconds(work.total()));
  }

  private static double seconds(Duration duration) {
    return duration.toMillis() / 1000.0;
  }
}
