package dev.augur.cli.report;

import static dev.augur.cli.text.Words.count;

import dev.augur.cli.policy.Standing;
import dev.augur.cli.text.Words;
import dev.augur.confirm.result.Confirmation;
import dev.augur.predictor.result.CodeSite;
import dev.augur.predictor.result.Coverage;
import dev.augur.predictor.result.DangerousStructure;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Fix;
import dev.augur.predictor.result.Hazard;
import dev.augur.predictor.result.Incompleteness;
import dev.augur.predictor.result.Statistics;
import dev.augur.predictor.result.Witness;
import dev.augur.replay.ReplayResult;
import dev.augur.trace.text.Spelling;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** The sentences that the formats share. They hold recorded text, which each format escapes. */
public final class Wording {
  public static final String HAZARDS =
      "A unit can meet an error or a missed write that the recording never showed it. That is fine"
          + " if the application handles it.";
  public static final String NEEDLESS_ABORTS =
      "What serializable snapshot isolation would abort needlessly";
  private static final int NAMED_PLACES = 3;

  private Wording() {}

  public static String title(Finding finding) {
    return title(finding.anomaly().title(), finding.site());
  }

  public static String title(Hazard hazard) {
    return title(hazard.kind().title(), hazard.site());
  }

  private static String title(String name, CodeSite site) {
    List<String> places =
        site.columns().isEmpty() || site.columns().size() > NAMED_PLACES
            ? site.tables()
            : namingEachTableOnce(site.columns());
    String keys = site.keys().isEmpty() ? "" : " (" + few(site.keys()) + ")";
    return Words.capitalized(name) + (places.isEmpty() ? "" : " on " + few(places)) + keys;
  }

  private static List<String> namingEachTableOnce(List<String> columns) {
    List<String> names = new ArrayList<>();
    String previous = "";
    for (String column : columns) {
      String table = column.substring(0, column.lastIndexOf('.') + 1);
      names.add(table.equals(previous) ? column.substring(table.length()) : column);
      previous = table;
    }
    return names;
  }

  static String few(List<String> names) {
    int named = Math.min(names.size(), NAMED_PLACES);
    return String.join(", ", names.subList(0, named))
        + (named < names.size() ? " and " + (names.size() - named) + " more" : "");
  }

  /** How often a code site occurs, and where. */
  public static String occurrences(Report report, Entry<?> entry) {
    String where = report.analyses().size() == 1 ? "" : " in " + few(entry.traces());
    return "code run by " + count(entry.count(), "unit") + where;
  }

  public static String rankReason(Finding finding) {
    return "Why " + Spelling.of(finding.rank()) + ": " + finding.reason();
  }

  public static String variantsHeading(List<Finding> variants) {
    return count(variants.size(), "variant") + " of the same cause";
  }

  public static String variant(Finding variant) {
    return "%s (%s, %s): %s"
        .formatted(
            title(variant),
            Spelling.of(variant.rank()),
            variant.fingerprint(),
            variant.damage().sentence());
  }

  /** The order that was forced on the application, and its answers; empty if none was. */
  public static List<String> application(Reported reported) {
    Confirmation confirmation = reported.entry().confirmation();
    if (confirmation == null) {
      return List.of();
    }
    List<String> sentences = new ArrayList<>(confirmation.order());
    if (!confirmation.replies().isEmpty()) {
      sentences.add(
          confirmation.replies().stream()
              .map(reply -> reply.request() + " answered " + reply.status())
              .collect(Collectors.joining("; ", "", ".")));
    }
    return sentences;
  }

  /** The heading of a part of the report that fails nothing. */
  public static String heading(Report report, Reported.Part part, int size) {
    if (part == Reported.Part.UNSETTLED) {
      return Words.number(size) + " that could not be tried in the application";
    }
    if (part == Reported.Part.HAZARDS) {
      return count(size, "hazard");
    }
    return report.question() == Report.Question.CONFIRM
        ? Words.number(size) + " that did no harm in the application"
        : count(size, "low race") + ", for which nothing shows harm";
  }

  public static List<String> assumptions(Finding finding) {
    List<String> sentences = new ArrayList<>(finding.assumptions());
    if (finding.certain()) {
      sentences.add(
          sentences.isEmpty()
              ? "Nothing: no statement follows a changed response, so the finding is certain."
              : "No statement follows a changed response.");
    } else if (sentences.isEmpty()) {
      sentences.add("After a changed response, a unit goes on as it did in the recording.");
    }
    return sentences;
  }

  public static String fixesHeading(List<Fix> fixes) {
    return switch (fixes.size()) {
      case 0 -> "No checked fix";
      case 1 -> "A fix, checked on the model";
      default -> "Fixes, each checked on the model, least intrusive first";
    };
  }

  public static String replay(ReplayResult result) {
    return (result.isConfirmed() ? "Confirmed" : "Not reproduced (" + result.outcome() + ")")
        + ". "
        + result.reason();
  }

  public static String dangerousStructure(DangerousStructure structure, Witness witness) {
    List<String> names = witness.units().stream().map(Witness.Unit::name).toList();
    return "%s → %s → %s is a dangerous structure, and %s is its pivot."
            .formatted(
                names.get(structure.reader()),
                names.get(structure.pivot()),
                names.get(structure.writer()),
                names.get(structure.pivot()))
        + " Serializable snapshot isolation would abort "
        + names.get(structure.aborted())
        + (structure.deferrableAvoids()
            ? ", unless %s is a deferrable read-only transaction."
                .formatted(names.get(structure.reader()))
            : ", and a deferrable read-only transaction would not avoid that.");
  }

  public static String reason(Incompleteness reason) {
    return reason.problem() + " " + reason.advice();
  }

  /** What a clean report vouches for. */
  public static List<String> searched(Report report) {
    List<String> sentences = new ArrayList<>();
    for (Analysis analysis : report.analyses()) {
      sentences.add(report.about(analysis, analysis.result().search().description()));
      analysis
          .result()
          .search()
          .account()
          .sentences()
          .forEach(sum -> sentences.add(report.about(analysis, sum)));
      analysis.result().notes().forEach(note -> sentences.add(report.about(analysis, note)));
    }
    sentences.add(coverage(report.statements()));
    return sentences;
  }

  public static String coverage(Coverage statements) {
    return "Modelled "
        + Words.number(statements.modelled())
        + " of "
        + count(statements.total(), "statement")
        + " that read or write tables.";
  }

  public static List<String> needlessAborts(Report report) {
    return report.analyses().stream()
        .flatMap(one -> one.needlessAborts().stream().map(abort -> report.about(one, abort)))
        .toList();
  }

  /** Why something fails nothing. */
  public static String excuse(Reported reported) {
    Standing standing = reported.entry().standing();
    if (!standing.isShown()) {
      return standing == Standing.BASELINE ? "Accepted in the baseline." : "Ignored by a rule.";
    }
    return reported.entry().confirmation() == null
        ? "Below the --fail-on threshold."
        : reported.damage().sentence();
  }

  /** A row of names, the paper's four first, then a row for each trace. */
  public static List<List<String>> statistics(Report report) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        List.of(
            "Assertions",
            "Iterations",
            "Generation",
            "Solving",
            "Schedules",
            "Rerun",
            "Total",
            "Trace"));
    for (Analysis analysis : report.analyses()) {
      Statistics work = analysis.result().statistics();
      rows.add(
          List.of(
              Words.number(work.assertions()),
              Words.number(work.iterations()),
              Words.seconds(work.generation()),
              Words.seconds(work.solving()),
              Words.number(work.schedules()),
              Words.seconds(work.rerun()),
              Words.seconds(work.total()),
              analysis.trace()));
    }
    return rows;
  }
}
