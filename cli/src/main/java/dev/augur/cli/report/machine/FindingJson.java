package dev.augur.cli.report.machine;

import dev.augur.cli.report.CodePlace;
import dev.augur.cli.report.Entry;
import dev.augur.cli.report.Report;
import dev.augur.cli.report.ReportView;
import dev.augur.cli.report.Reported;
import dev.augur.cli.report.Wording;
import dev.augur.cli.text.JsonObject;
import dev.augur.confirm.result.Confirmation;
import dev.augur.predictor.result.CodeSite;
import dev.augur.predictor.result.DamagedRow;
import dev.augur.predictor.result.DangerousStructure;
import dev.augur.predictor.result.Edge;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Fix;
import dev.augur.predictor.result.Hazard;
import dev.augur.replay.ReplayResult;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** A finding or a hazard in the JSON report. */
record FindingJson(Report report, ReportView view) {
  JsonObject finding(Entry<Finding> entry) {
    Finding finding = entry.item();
    ReplayResult replay = report.replay(finding);
    JsonObject json =
        shared(Reported.ofFinding(entry), finding.summary())
            .put("replay", replay == null ? null : replay.outcome().toString())
            .put("replayReason", replay == null ? null : replay.reason());
    return proof(outcome(json, finding), finding)
        .putEach("variants", finding.variants(), this::variant);
  }

  JsonObject hazard(Entry<Hazard> entry) {
    return shared(Reported.ofHazard(entry), entry.item().summary())
        .put("kind", entry.item().kind())
        .put("witness", WitnessJson.of(entry.item().witness()));
  }

  /** A cause may have dozens, so their witnesses come only on request. */
  private JsonObject variant(Finding variant) {
    JsonObject json =
        outcome(site(variant.site(), Wording.title(variant), variant.summary()), variant);
    return view.verbose() || report.policy().asksFor(variant.site()) ? proof(json, variant) : json;
  }

  private JsonObject shared(Reported reported, String summary) {
    Confirmation confirmation = reported.entry().confirmation();
    return site(reported.site(), reported.title(), summary)
        .put("fails", reported.fails())
        .put("application", reported.entry().judgement())
        .put("confirmation", confirmation == null ? null : confirmation(confirmation))
        .put("count", reported.entry().count())
        .put("traces", reported.entry().traces())
        .putEach("code", reported.places(), this::place)
        .putEach("fixes", reported.advice().fixes(), FindingJson::fix)
        .put("fixNotes", reported.advice().notes());
  }

  private static JsonObject site(CodeSite site, String title, String summary) {
    return new JsonObject()
        .put("fingerprint", site.fingerprint())
        .put("title", title)
        .put("summary", summary)
        .put("shapes", site.shapes())
        .put("tables", site.tables())
        .put("columns", site.columns())
        .put("keys", site.keys())
        .put("callers", site.callers());
  }

  private static JsonObject outcome(JsonObject json, Finding finding) {
    return json.put("anomaly", finding.anomaly())
        .put("rank", finding.rank())
        .put("reason", finding.reason())
        .put(
            "damage",
            new JsonObject()
                .put("summary", finding.damage().sentence())
                .putEach("rows", finding.damage().rows(), FindingJson::row));
  }

  private static JsonObject proof(JsonObject json, Finding finding) {
    return json.put("certain", finding.certain())
        .put("assumptions", finding.assumptions())
        .put("witness", WitnessJson.of(finding.witness()))
        .putEach("edges", finding.edges(), FindingJson::edge)
        .put("dangerousStructure", dangerousStructure(finding.dangerousStructure()));
  }

  private static JsonObject confirmation(Confirmation confirmation) {
    return new JsonObject()
        .put("summary", confirmation.summary())
        .putEach(
            "replies",
            confirmation.replies(),
            reply -> new JsonObject().put("request", reply.request()).put("status", reply.status()))
        .put("order", confirmation.order())
        .putEach("rows", confirmation.rows(), FindingJson::row);
  }

  private static JsonObject row(DamagedRow row) {
    return new JsonObject()
        .put("table", row.table())
        .put("key", row.key())
        .put("columns", new JsonObject.Line(row.columns()))
        .put("raced", row.raced() == null ? null : WitnessJson.row(row.raced()))
        .putEach(
            "serial",
            row.serial(),
            serial ->
                new JsonObject()
                    .put("order", serial.order())
                    .put("cells", serial.cells() == null ? null : WitnessJson.row(serial.cells())));
  }

  private JsonObject place(CodePlace place) {
    SortedMap<Integer, String> excerpt = report.sources().excerpt(place.frame());
    return WitnessJson.frame(place.frame())
        .put("path", report.sources().path(place.frame().path()))
        .put("steps", new JsonObject.Line(place.steps()))
        .put("sourceStart", excerpt.isEmpty() ? null : excerpt.firstKey())
        .put("source", excerpt.isEmpty() ? null : excerpt.values());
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
}
