package dev.augur.cli;

import dev.augur.cli.policy.Policy;
import dev.augur.cli.report.Analysis;
import dev.augur.cli.report.HelperFrames;
import dev.augur.cli.report.Report;
import dev.augur.cli.saved.SavedReport;
import dev.augur.cli.secret.RequestSecrets;
import dev.augur.trace.InputException;
import dev.augur.trace.Trace;
import dev.augur.trace.file.TraceFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Parameters;

/** A command that analyses traces. Only one of them is in memory at a time. */
@SuppressWarnings("NullAway.Init")
abstract class ReportingCommand extends VerdictCommand {
  @Parameters(
      arity = "1..*",
      paramLabel = "TRACE",
      description = "A recording. Several are analysed one by one, into one report.")
  private List<Path> traces;

  private @Nullable SavedReport saved;

  abstract Report report(Policy policy);

  /** Whether low findings fail too, unless {@code --fail-on} says otherwise. */
  abstract boolean failsOnEveryRank();

  @Override
  List<Path> inputs() {
    return traces;
  }

  @Override
  Report judged() {
    Path first = traces.get(0);
    if (traces.size() == 1 && SavedReport.isOne(first)) {
      saved = SavedReport.read(first).opened(first);
      return report(policyOver(saved.policy()));
    }
    return report(policyOver(Policy.DEFAULT.failingOn(List.of(), failsOnEveryRank())));
  }

  List<Analysis> analyseEach(Progress progress, BiFunction<String, Trace, Analysis> analyse) {
    List<Analysis> analyses = new ArrayList<>();
    for (Path file : traces.stream().distinct().toList()) {
      if (SavedReport.isOne(file)) {
        throw new InputException(file + ": is a report, not a trace; 'augur report' shows it");
      }
      analyses.add(analyse(file, progress, analyse));
    }
    return analyses;
  }

  /** Gives {@code next} each trace and its prediction, which a JSON report may hold already. */
  List<Analysis> predictEach(
      Progress progress,
      SearchOptions search,
      Policy policy,
      BiFunction<Analysis, Trace, Analysis> next) {
    if (saved == null) {
      BiFunction<String, Trace, Analysis> predictor =
          search.predictor(progress, acceptance(policy));
      return analyseEach(
          progress, (name, trace) -> next.apply(predictor.apply(name, trace), trace));
    }
    search.requireNoneGiven(commandLine());
    List<Analysis> analyses = new ArrayList<>();
    for (Analysis old : saved.analyses()) {
      Analysis predicted = new Analysis(old.trace(), old.result());
      Path file = Path.of(Objects.requireNonNull(old.origin().file()));
      analyses.add(analyse(file, progress, (name, trace) -> next.apply(predicted, trace)));
    }
    return analyses;
  }

  static Analysis analyse(
      Path file, Progress progress, BiFunction<String, Trace, Analysis> analyse) {
    progress.show("reading " + file);
    Trace trace = TraceFiles.read(file);
    Analysis.Origin origin = new Analysis.Origin(file.toString(), RequestSecrets.of(trace), null);
    return HelperFrames.droppedFrom(analyse.apply(file.toString(), trace), trace).from(origin);
  }
}
