package dev.augur.cli.report.machine;

import dev.augur.cli.report.CodePlace;
import dev.augur.cli.report.Report;
import dev.augur.cli.report.Reported;
import dev.augur.cli.report.Version;
import dev.augur.cli.report.WitnessRows;
import dev.augur.cli.report.Wording;
import dev.augur.cli.text.JsonObject;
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
    Reported.all(report).stream().filter(SarifReport::isAlert).forEach(this::alert);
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

  /** GitHub ignores suppressions, so what is accepted or did no harm must be absent. */
  private static boolean isAlert(Reported reported) {
    return reported.entry().standing().isShown() && !reported.entry().didNoHarm();
  }

  private void alert(Reported reported) {
    SarifRule rule =
        reported.entry().item() instanceof Hazard hazard
            ? SarifRule.of(hazard.kind())
            : SarifRule.RACE;
    String level =
        switch (reported.grade()) {
          case "harm", "high" -> "error";
          case "medium", "not-repeatable" -> "warning";
          case "hazard" -> reported.fails() ? "warning" : "note";
          default -> "note";
        };
    locate(result(rule, reported.site().fingerprint(), level, sentences(reported)), reported);
  }

  private List<String> sentences(Reported reported) {
    Finding finding = reported.finding();
    List<String> sentences = new ArrayList<>();
    sentences.add(reported.damage().sentence());
    sentences.add(reported.title() + ", fingerprint " + reported.site().fingerprint() + ".");
    sentences.addAll(Wording.application(reported));
    if (finding != null) {
      sentences.add(finding.summary());
      finding.edges().forEach(edge -> sentences.add(edge.because()));
      ReplayResult replay = report.replay(finding);
      if (replay != null) {
        sentences.add(Wording.replay(replay));
      }
      if (report.question() == Report.Question.PREDICT) {
        sentences.add(Wording.rankReason(finding));
        Wording.assumptions(finding).forEach(sentence -> sentences.add("Assumed: " + sentence));
      }
    }
    reported.advice().fixes().forEach(fix -> sentences.add("Fix: " + fix.description()));
    return sentences;
  }

  /** A result rather than a notification, which viewers hide: silence must not look clean. */
  private void incomplete(Incompleteness reason) {
    result(
            SarifRule.INCOMPLETE,
            Spelling.of(reason.cause()),
            "warning",
            List.of(Wording.reason(reason)))
        .put(
            "locations",
            List.of(
                SarifLocation.of(List.of(), report.analyses().get(0).trace(), report.sources())));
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

  private void locate(JsonObject result, Reported reported) {
    String trace = reported.entry().traces().get(0);
    List<CodePlace> places = reported.places();
    JsonObject location =
        SarifLocation.of(places.stream().map(CodePlace::frame).toList(), trace, report.sources())
            .putEach(
                "logicalLocations",
                reported.site().tables(),
                table -> new JsonObject().put("name", table).put("kind", "resource"));
    List<JsonObject> related = new ArrayList<>();
    for (CodePlace place : places.stream().skip(1).toList()) {
      related.add(
          SarifLocation.of(List.of(place.frame()), trace, report.sources())
              .put("id", related.size() + 1)
              .put("message", message(List.of(place.describe(report.sources())))));
    }
    List<JsonObject> threads = new ArrayList<>();
    for (int unit = 0; unit < reported.witness().units().size(); unit++) {
      thread(reported.interleaving(), unit, trace, threads);
    }
    result
        .put("locations", List.of(location))
        .put("relatedLocations", related)
        .put("occurrenceCount", Math.max(1, reported.entry().count()))
        .put(
            "codeFlows",
            threads.isEmpty() ? null : List.of(new JsonObject().put("threadFlows", threads)));
  }

  private void thread(WitnessRows interleaving, int unit, String trace, List<JsonObject> threads) {
    Witness.Unit lane = interleaving.witness().units().get(unit);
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
                    SarifLocation.of(step.frames(), trace, report.sources())
                        .put("message", message(List.of(text)))));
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
