package dev.augur.cli.report;

import static dev.augur.cli.text.Words.count;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.augur.cli.policy.Standing;
import dev.augur.confirm.result.Judgement;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Hazard;
import dev.augur.predictor.result.Verdict;
import dev.augur.replay.ReplayResult;
import dev.augur.trace.text.Spelling;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The verdict in one sentence, and what qualifies it. */
public final class Headline {
  private Headline() {}

  public static String of(Report report) {
    String traces =
        report.analyses().size() == 1
            ? report.analyses().get(0).trace()
            : count(report.analyses().size(), "trace");
    if (report.question() == Report.Question.CONFIRM) {
      return confirmed(report, traces);
    }
    List<Entry<Finding>> failing = Entry.with(report.findings(), Standing.FAILING);
    boolean isCheck = report.question() == Report.Question.CHECK;
    String race = Entry.count(report.findings(), Standing.BASELINE) > 0 ? "new race" : "race";
    if (!failing.isEmpty()) {
      return (isCheck ? "Not serializable: " : "")
          + count(failing.size(), race)
          + (isCheck ? " happened in " : " found in ")
          + traces
          + ranks(failing)
          + hazards(report, ", and ");
    }
    String none =
        (Entry.shown(report.findings()).isEmpty() ? race : race + " that fails the run")
            + " found in "
            + traces;
    if (!report.incomplete().isEmpty()) {
      return "Incomplete: no " + none + ", but not all was searched" + hazards(report, "; found ");
    }
    return (isCheck && report.findings().isEmpty()
            ? "Serializable: some serial order gives every response in " + traces
            : "No " + none)
        + hazards(report, ", but ");
  }

  private static String confirmed(Report report, String traces) {
    boolean hasOld =
        Entry.count(report.findings(), Standing.BASELINE)
                + Entry.count(report.hazards(), Standing.BASELINE)
            > 0;
    String race = hasOld ? "new race" : "race";
    long harmful = report.count(Judgement.HARM);
    String end = " harm in the application, from " + traces;
    if (harmful > 0) {
      return count(harmful, race) + " did" + end + hazards(report, "; tried ");
    }
    return report.verdict() == Verdict.INCOMPLETE
        ? "Incomplete: no "
            + race
            + " did"
            + end
            + ", but not all was tried"
            + hazards(report, "; found ")
        : "No " + race + " did" + end + hazards(report, "; tried ");
  }

  /** The end of the sentence. */
  private static String hazards(Report report, String lead) {
    List<Entry<Hazard>> shown = Entry.shown(report.hazards());
    Stream<String> kinds = shown.stream().map(one -> one.item().kind().title()).distinct();
    return shown.isEmpty()
        ? "."
        : lead + count(shown.size(), "hazard") + kinds.collect(joining(", ", " (", ")."));
  }

  private static String ranks(List<Entry<Finding>> findings) {
    return tally(findings.stream().map(one -> Spelling.of(one.item().rank())));
  }

  private static String tally(Stream<String> kinds) {
    return kinds
        .collect(groupingBy(Function.identity(), LinkedHashMap::new, counting()))
        .entrySet()
        .stream()
        .map(each -> each.getValue() + " " + each.getKey())
        .collect(joining(", ", " (", ")"));
  }

  public static List<String> qualifications(Report report) {
    List<String> sentences = new ArrayList<>();
    if (!report.replays().isEmpty()) {
      long confirmed = report.replays().values().stream().filter(ReplayResult::isConfirmed).count();
      sentences.add("The server confirmed " + confirmed + " of " + report.replays().size() + ".");
    }
    List<Entry<Finding>> tolerated = Entry.with(report.findings(), Standing.TOLERATED);
    List<Reported> harmless =
        Reported.all(report).stream()
            .filter(
                one ->
                    one.entry().standing().isShown() && one.entry().judgement() != Judgement.HARM)
            .toList();
    if (report.question() == Report.Question.CONFIRM) {
      if (!harmless.isEmpty()) {
        sentences.add(
            "Besides: "
                + count(harmless.size(), "candidate")
                + tally(harmless.stream().map(Reported::grade))
                + ".");
      }
    } else if (!tolerated.isEmpty()) {
      sentences.add(
          "Below the --fail-on threshold: "
              + count(tolerated.size(), "race")
              + ranks(tolerated)
              + ".");
    }
    hidden(report, Standing.BASELINE, "Hidden by the baseline: ", sentences);
    hidden(report, Standing.IGNORED, "Ignored: ", sentences);
    if (Entry.count(report.findings(), Standing.FAILING) > 0 && !report.incomplete().isEmpty()) {
      sentences.add("There may be more, because the analysis is incomplete.");
    }
    return sentences;
  }

  private static void hidden(Report report, Standing why, String lead, List<String> sentences) {
    Map<String, Long> counts = new LinkedHashMap<>();
    counts.put("race", Entry.count(report.findings(), why));
    counts.put("hazard", Entry.count(report.hazards(), why));
    counts.put("unmodelled shape", Entry.count(report.unmodelled(), why));
    List<String> parts =
        counts.entrySet().stream()
            .filter(entry -> entry.getValue() > 0)
            .map(entry -> count(entry.getValue(), entry.getKey()))
            .toList();
    if (!parts.isEmpty()) {
      sentences.add(lead + String.join(", ", parts) + ".");
    }
  }
}
