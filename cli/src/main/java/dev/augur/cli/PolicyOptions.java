package dev.augur.cli;

import dev.augur.cli.policy.Baseline;
import dev.augur.cli.policy.BaselineFile;
import dev.augur.cli.policy.FailOn;
import dev.augur.cli.policy.IgnoreRule;
import dev.augur.cli.policy.Policy;
import dev.augur.cli.report.Report;
import dev.augur.cli.secret.Masking;
import dev.augur.predictor.result.Acceptance;
import dev.augur.trace.InputException;
import dev.augur.trace.text.Printable;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which findings are shown, and which fail the run. */
final class PolicyOptions {
  static final class Thresholds extends Choices<FailOn> {
    Thresholds() {
      super(FailOn.values());
    }
  }

  @Option(
      names = "--baseline",
      paramLabel = "FILE",
      description = "Hide what FILE accepts, so that only new races fail.")
  private @Nullable Path baseline;

  @Option(
      names = "--update-baseline",
      description = "Make the baseline accept this run's races, hazards and unmodelled statements.")
  private boolean update;

  @Option(
      names = "--ignore",
      paramLabel = "RULE",
      description =
          "Hide table:NAME, key:COLUMN=VALUE or shape:SQL; * is any text. May be repeated.")
  private List<String> rules = new ArrayList<>();

  @Option(
      names = "--only",
      paramLabel = "FINGERPRINT",
      description = "Show only the race or hazard whose fingerprint starts so. May be repeated.")
  private List<String> only = new ArrayList<>();

  @Option(
      names = "--fail-on",
      paramLabel = "RANK",
      split = ",",
      converter = Thresholds.class,
      completionCandidates = Thresholds.class,
      description =
          "The lowest rank that fails: high, medium, low or none. Default: medium, but low for"
              + " check and with --literal. Add hazards to fail on those too.")
  private List<FailOn> failOn = new ArrayList<>();

  Stream<Path> files() {
    return Stream.ofNullable(baseline);
  }

  /** These options, and those of {@code usual} where none is given. */
  Policy policyOver(Policy usual) {
    if (update && (baseline == null || !only.isEmpty())) {
      throw new InputException("--update-baseline needs --baseline FILE, and cannot have --only");
    }
    if (only.stream().anyMatch(String::isBlank)) {
      throw new InputException("--only needs a fingerprint, and was given none");
    }
    return new Policy(
        baseline == null ? usual.baseline() : read(baseline),
        Stream.concat(usual.rules().stream(), rules.stream().map(IgnoreRule::parse))
            .distinct()
            .toList(),
        failOn.isEmpty()
            ? usual.failOn()
            : FailOn.orUsual(failOn, usual.failOn().contains(FailOn.LOW)),
        only.isEmpty() && !update ? usual.only() : only);
  }

  Acceptance acceptance(Policy policy) {
    return update ? policy.acceptanceOfUpdate() : policy.acceptance();
  }

  private Baseline read(Path file) {
    if (update) {
      OutputOptions.requireWritable(file);
    }
    if (Files.exists(file)) {
      return BaselineFile.read(file);
    }
    if (!update) {
      throw new InputException(file + ": no such file; --update-baseline creates it");
    }
    return Baseline.EMPTY;
  }

  /** The report as it stands once the baseline is updated, if that was asked for. */
  Report settle(Report report, PrintWriter err) {
    if (!update || baseline == null) {
      return report;
    }
    Policy policy = report.policy();
    Baseline next = Masking.of(report).accepted(policy.baseline());
    BaselineFile.write(next, baseline);
    Set<Baseline.Key> before = policy.baseline().entries().keySet();
    long added = next.entries().keySet().stream().filter(key -> !before.contains(key)).count();
    long removed = before.size() + added - next.entries().size();
    err.println(
        Printable.of(
            "augur: updated " + baseline + ": " + added + " added, " + removed + " removed"));
    return report.with(report.analyses(), policy.withBaseline(next));
  }
}
