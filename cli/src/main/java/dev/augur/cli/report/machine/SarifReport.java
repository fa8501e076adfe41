package dev.augur.cli.report.machine;

import dev.augur.cli.policy.Standing;
import dev.augur.cli.report.Entry;
import dev.augur.cli.report.Report;
import dev.augur.cli.report.Version;
import dev.augur.cli.report.WitnessRows;
import dev.augur.cli.report.Wording;
import dev.augur.cli.text.JsonObject;
import dev.augur.predictor.result.CodeSite;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Hazard;
import dev.augur.predictor.result.Incompleteness;
import dev.augur.predictor.result.Witness;
import dev.augur.replay.ReplayResult;
import dev.augur.trace.text.Printable;
import dev.augur.trace.text.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** SARIF 2.1.0: a result for each finding and hazard, with a thread flow for each unit. */
public final class SarifReport {
  private static final String SCHEMA =
      "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

  private final Report report;
  private final Map<String, JsonObject> rules = new TreeMap<>();
  private final Map<String, Integer> identities = new TreeMap<>();
  private final List<JsonObject> results = new ArrayList<>();

  private SarifReport(Report report) {
    this.report = report;
  }

  public static JsonObject of(Report report) {
    return new JsonObject()
        .put("$schema", SCHEMA)
        .put("version", "2.1.0")
        .put("runs", List.of(new SarifReport(report).run()));
  }

  private JsonObject run() {
    // GitHub ignores suppressions, so what is accepted must be absent.
    Entry.shown(report.findings()).forEach(this::finding);
    Entry.shown(report.hazards()).forEach(this::hazard);
    report.incomplete().forEach(this::incomplete);
    JsonObject driver =
        new JsonObject()
            .put("name", "Augur")
            .put("version", Version.current())
            .put("rules", rules.values());
    return new JsonObject()
        .put("tool", new JsonObject().put("driver", driver))
        .put("results", results)
        .put(
            "properties",
            new JsonObject()
                .put("verdict", report.verdict())
                .put("searched", Wording.searched(report)));
  }

  private void finding(Entry<Finding> entry) {
    Finding finding = entry.item();
    List<String> sentences = new ArrayList<>();
    sentences.add(Wording.title(finding) + ". " + finding.summary());
    finding.edges().forEach(edge -> sentences.add(edge.because()));
    ReplayResult replay = report.replay(finding);
    if (replay != null) {
      sentences.add(Wording.replay(replay));
    }
    Wording.assumptions(finding).forEach(sentence -> sentences.add("Assumed: " + sentence));
    finding.advice().fixes().forEach(fix -> sentences.add("Fix: " + fix.description()));
    String level =
        switch (finding.rank()) {
          case HIGH -> "error";
          case MEDIUM -> "warning";
          case LOW -> "note";
        };
    locate(
        result(SarifRule.RACE, finding.fingerprint(), level, sentences),
        entry,
        finding.site(),
        new WitnessRows(finding.witness(), finding.site(), finding.edges()));
  }

  private void hazard(Entry<Hazard> entry) {
    Hazard hazard = entry.item();
    locate(
        result(
            SarifRule.of(hazard.kind()),
            hazard.fingerprint(),
            entry.standing() == Standing.FAILING ? "warning" : "note",
            List.of(Wording.title(hazard) + ". " + hazard.summary(), Wording.HAZARDS)),
        entry,
        hazard.site(),
        new WitnessRows(hazard.witness(), hazard.site(), List.of()));
  }

  /** A result rather than a notification, which viewers hide: silence must not look clean. */
  private void incomplete(Incompleteness reason) {
    result(
            SarifRule.INCOMPLETE,
            Spelling.of(reason.cause()),
            "warning",
            List.of(Wording.reason(reason)))
        .put("locations", List.of(SarifLocation.of(List.of(), report.analyses().get(0).trace())));
  }

  /** GitHub knows a result by its rule, its path and its {@code primaryLocationLineHash}. */
  private JsonObject result(SarifRule rule, String identity, String level, List<String> sentences) {
    rules.put(rule.id(), rule.json());
    int occurrence = identities.merge(rule.id() + " " + identity, 1, Integer::sum);
    JsonObject result =
        new JsonObject()
            .put("ruleId", rule.id())
            .put("level", level)
            .put("message", message(sentences))
            .put(
                "partialFingerprints",
                new JsonObject().put("primaryLocationLineHash", identity + ":" + occurrence));
    results.add(result);
    return result;
  }

  private static void locate(
      JsonObject result, Entry<?> entry, CodeSite site, WitnessRows interleaving) {
    String trace = entry.traces().get(0);
    JsonObject location =
        SarifLocation.of(site.callers(), trace)
            .putEach(
                "logicalLocations",
                site.tables(),
                table -> new JsonObject().put("name", table).put("kind", "resource"));
    List<JsonObject> threads = new ArrayList<>();
    for (int unit = 0; unit < interleaving.witness().units().size(); unit++) {
      thread(interleaving, unit, trace, threads);
    }
    result
        .put("locations", List.of(location))
        .put("occurrenceCount", Math.max(1, entry.count()))
        .put("codeFlows", List.of(new JsonObject().put("threadFlows", threads)));
  }

  private static void thread(
      WitnessRows interleaving, int unit, String trace, List<JsonObject> threads) {
    Witness.Unit lane = interleaving.witness().units().get(unit);
    List<String> callers = lane.caller() == null ? List.of() : List.of(lane.caller());
    List<JsonObject> steps = new ArrayList<>();
    for (WitnessRows.Row row : interleaving.rows(true)) {
      if (row.unit() == unit && row instanceof WitnessRows.Shown shown) {
        Witness.Step step = interleaving.witness().steps().get(shown.step());
        String response = interleaving.response(step);
        String text =
            interleaving.shortSql(step.sql()) + (response == null ? "" : " → " + response);
        steps.add(
            new JsonObject()
                .put("executionOrder", shown.step() + 1)
                .put("importance", interleaving.isOnEdge(shown.step()) ? "essential" : "important")
                .put(
                    "location",
                    SarifLocation.of(callers, trace).put("message", message(List.of(text)))));
      }
    }
    if (!steps.isEmpty()) {
      threads.add(new JsonObject().put("id", lane.name()).put("locations", steps));
    }
  }

  /** In a message, braces would be placeholders and brackets would be links. */
  private static JsonObject message(List<String> lines) {
    String text = String.join("\n", lines.stream().map(Printable::of).toList());
    return new JsonObject()
        .put(
            "text",
            text.replace("{", "{{").replace("}", "}}").replaceAll("[\\\\\\[\\]]", "\\\\$0"));
  }
}
