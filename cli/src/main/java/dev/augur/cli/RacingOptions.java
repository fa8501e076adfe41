package dev.augur.cli;

import dev.augur.cli.policy.Policy;
import dev.augur.cli.report.Analysis;
import dev.augur.cli.report.Report;
import dev.augur.confirm.ConfirmOptions;
import dev.augur.confirm.Confirmer;
import dev.augur.trace.InputException;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** How races are tried in the application, for confirm and run. */
final class RacingOptions {
  @Option(
      names = "--pairs",
      paramLabel = "N",
      description =
          "How many pairs of requests to race besides the model's. Default: ${DEFAULT-VALUE}.")
  private int pairs = ConfirmOptions.DEFAULT_PAIRS;

  @Option(
      names = "--allow-remote-app",
      description = "Send requests again to an application that is not on loopback.")
  private boolean remote;

  private boolean warned;

  /** Fails before any work is done. */
  void validate(URI application) {
    if (pairs < 0) {
      throw new InputException("--pairs cannot be negative");
    }
    if (!"http".equals(application.getScheme()) || application.getHost() == null) {
      throw new InputException(
          "--app " + application + ": not a URL such as http://127.0.0.1:8000");
    }
    if (!remote && !isLoopback(application.getHost())) {
      throw new InputException(
          "--app "
              + application
              + " is not on loopback, and confirm sends its requests many times; if it is a test system, give --allow-remote-app");
    }
  }

  private static boolean isLoopback(String host) {
    try {
      return Stream.of(InetAddress.getAllByName(host)).allMatch(InetAddress::isLoopbackAddress);
    } catch (UnknownHostException failure) {
      throw new InputException("--app: unknown host " + host, failure);
    }
  }

  Analysis confirm(
      Confirmer confirmer, Analysis analysis, Policy policy, Progress progress, PrintWriter err) {
    if (!warned) {
      warned = true;
      err.println(
          "augur: sending the recorded requests again, with any mail and payments that they cause");
      err.flush();
    }
    Set<String> shown = new HashSet<>();
    analysis.result().findings().stream()
        .filter(finding -> policy.of(finding).isShown())
        .forEach(finding -> shown.add(finding.fingerprint()));
    analysis.result().hazards().stream()
        .filter(hazard -> policy.of(hazard).isShown())
        .forEach(hazard -> shown.add(hazard.fingerprint()));
    ConfirmOptions options =
        new ConfirmOptions(shown::contains, policy.only(), pairs, progress::show);
    return analysis.confirmed(confirmer.confirm(analysis.result(), options));
  }

  /** A race that only the application showed is in no report once it is fixed. */
  static void requireOnly(Report report) {
    Policy policy = report.policy();
    List<String> others =
        policy.only().stream().filter(only -> !Confirmer.mayHaveDiscovered(only)).toList();
    new Policy(policy.baseline(), policy.rules(), policy.failOn(), others)
        .requireOnlyAmong(report.sites());
  }
}
