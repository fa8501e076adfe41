package dev.augur.cli.report.machine;

import dev.augur.cli.policy.Standing;
import dev.augur.cli.report.Analysis;
import dev.augur.cli.report.Entry;
import dev.augur.cli.report.Headline;
import dev.augur.cli.report.Report;
import dev.augur.cli.report.ReportView;
import dev.augur.cli.report.Version;
import dev.augur.cli.report.Wording;
import dev.augur.cli.text.JsonObject;
import dev.augur.predictor.result.CodeSite;
import dev.augur.predictor.result.Coverage;
import dev.augur.predictor.result.DangerousStructure;
import dev.augur.predictor.result.Edge;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Fix;
import dev.augur.predictor.result.Hazard;
import dev.augur.predictor.result.Incompleteness;
import dev.augur.predictor.result.Overview;
import dev.augur.predictor.result.Search;
import dev.augur.predictor.result.Statistics;
import dev.augur.predictor.result.UnmodelledShape;
import dev.augur.replay.ReplayResult;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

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
        .putEach("findings", Entry.shown(report.findings()), entry -> finding(report, entry))
        .putEach("hazards", Entry.shown(report.hazards()), JsonReport::hazard)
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
        .put("notes", overview.notes())
        .putEach("incomplete", overview.incomplete(), JsonReport::reason);
  }

  private static JsonObject finding(Report report, Entry<Finding> entry) {
    Finding finding = entry.item();
    ReplayResult replay = report.replay(finding);
    return site(entry, finding.site(), Wording.title(finding), finding.summary())
        .put("anomaly", finding.anomaly())
        .put("rank", finding.rank())
        .put("replay", replay == null ? null : replay.outcome().toString())
        .put("replayReason", replay == null ? null : replay.reason())
        .put("certain", finding.certain())
        .put("assumptions", finding.assumptions())
        .put("witness", WitnessJson.of(finding.witness()))
        .putEach("edges", finding.edges(), JsonReport::edge)
        .put("dangerousStructure", dangerousStructure(finding.dangerousStructure()))
        .putEach("fixes", finding.advice().fixes(), JsonReport::fix)
        .put("fixNotes", finding.advice().notes());
  }

  private static JsonObject hazard(Entry<Hazard> entry) {
    Hazard hazard = entry.item();
    return site(entry, hazard.site(), Wording.title(hazard), hazard.summary())
        .put("kind", hazard.kind())
        .put("witness", WitnessJson.of(hazard.witness()));
  }

  private static JsonObject site(Entry<?> entry, CodeSite site, String title, String summary) {
    return new JsonObject()
        .put("fingerprint", site.fingerprint())
        .put("title", title)
        .put("summary", summary)
        .put("fails", entry.standing() == Standing.FAILING)
        .put("count", entry.count())
        .put("traces", entry.traces())
        .put("shapes", site.shapes())
        .put("tables", site.tables())
        .put("columns", site.columns())
        .put("keys", site.keys())
        .put("callers", site.callers());
  }

  private static JsonObject edge(Edge edge) {
    return new JsonObject()
        .put("kind", edge.kind())
        .put("from", edge.from())
        .put("to", edge.to())
        .put("fromStep", edge.fromStep())
        .put("toStep", edge.toStep())
        .put("subject", edge.subject())
        .put("because", edge.because());
  }

  private static @Nullable JsonObject dangerousStructure(@Nullable DangerousStructure structure) {
    return structure == null
        ? null
        : new JsonObject()
            .put("reader", structure.reader())
            .put("pivot", structure.pivot())
            .put("writer", structure.writer())
            .put("aborted", structure.aborted())
            .put("deferrableAvoids", structure.deferrableAvoids());
  }

  private static JsonObject fix(Fix fix) {
    return new JsonObject()
        .put("kind", fix.kind())
        .put("description", fix.description())
        .putEach(
            "edits",
            fix.edits(),
            edit -> new JsonObject().put("before", edit.before()).put("after", edit.after()))
        .put("caveats", fix.caveats());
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
        .put("notes", analysis.result().notes())
        .put("needlessAborts", analysis.needlessAborts())
        .put("statistics", view.statistics() ? statistics(analysis.result().statistics()) : null);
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
