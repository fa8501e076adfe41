package dev.augur.replay.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.augur.predictor.Options;
import dev.augur.predictor.Predictor;
import dev.augur.predictor.result.Finding;
import dev.augur.predictor.result.Prediction;
import dev.augur.predictor.result.Rank;
import dev.augur.predictor.result.Verdict;
import dev.augur.predictor.result.Witness;
import dev.augur.replay.ReplayResult;
import dev.augur.replay.Replayer;
import dev.augur.replay.differential.Application.Progress;
import dev.augur.replay.differential.ApplicationOracle.Run;
import dev.augur.testkit.TestDatabase;
import dev.augur.testkit.TestServer;
import dev.augur.trace.Trace;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Holds the default analysis of random applications against the server. A recording shows one path
 * through each unit, so a race that needs another, and a finding whose units would take another,
 * are only counted. System properties ask for a long run, and for those to be listed.
 */
class DefaultModeTest {
  private static final long FIRST_SEED = Long.getLong("augur.seed", 0);
  private static final int SEEDS = Integer.getInteger("augur.seeds", 30);
  private static final String MUST_FIND = "with a race on the recorded paths";

  private final Map<String, Long> totals = new TreeMap<>();
  private final List<String> faults = new ArrayList<>();
  private String subject;
  @TempDir Path folder;

  @Test
  void predictionsAgreeWithTheServer() throws SQLException, IOException {
    TestServer server = TestServer.shared();
    try (TestDatabase database = server.createDatabase();
        Sessions sessions = new Sessions(database);
        Replayer replayer = Replayer.connect(server.address(), server::open)) {
      for (long seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
        Application application = Applications.of(seed);
        subject = "Seed " + seed + ": " + application;
        sessions.load(application.tables());
        List<Progress> recorded = application.units().stream().map(Progress::new).toList();
        Optional<Trace> trace =
            SerialRecording.of(
                recorded, application.level(), database, folder.resolve("trace.json"));
        if (trace.isPresent()) {
          Options options = Options.defaults().withFixes(false).withTwins(recorded.size() == 1);
          Prediction prediction = Predictor.predict(trace.get(), options);
          replay(prediction, replayer);
          judge(application, recorded, prediction, sessions);
        }
      }
    }
    System.out.println("In all: " + totals);
    assertThat(faults).isEmpty();
    assertThat(totals.get(MUST_FIND)).isPositive();
  }

  private void replay(Prediction prediction, Replayer replayer) {
    if (prediction.verdict() == Verdict.INCOMPLETE) {
      fault("incomplete", prediction.incomplete().toString());
    }
    for (Finding finding : prediction.findings()) {
      ReplayResult result = replayer.replay(finding.witness());
      count("findings replayed", 1);
      if (!result.isConfirmed()) {
        fault("not confirmed", result.reason() + describe(finding));
      }
    }
  }

  private void judge(
      Application application, List<Progress> recorded, Prediction prediction, Sessions sessions)
      throws SQLException {
    ApplicationOracle oracle = new ApplicationOracle(sessions, application, false);
    if (oracle.races().isEmpty() != prediction.findings().isEmpty()) {
      oracle = new ApplicationOracle(sessions, application, true);
    }
    List<List<Integer>> paths =
        IntStream.range(0, application.racers().size())
            .mapToObj(unit -> recorded.get(unit % recorded.size()).path)
            .toList();
    List<Run> races = oracle.races();
    Optional<Run> onPaths = races.stream().filter(run -> run.paths().equals(paths)).findFirst();
    count("programs", 1);
    count("interleavings", oracle.interleavings);
    count("with a race", races.isEmpty() ? 0 : 1);
    count(MUST_FIND, onPaths.isPresent() ? 1 : 0);
    if (prediction.findings().isEmpty() && onPaths.isPresent()) {
      fault("missed", onPaths.get().schedule() + onPaths.get().outcome());
    } else if (prediction.findings().isEmpty() && !races.isEmpty()) {
      note("missed, on other paths only", races.get(0).schedule() + races.get(0).outcome());
    } else if (races.isEmpty() && !prediction.findings().isEmpty()) {
      Finding first = prediction.findings().get(0);
      if (oracle.runs.stream().anyMatch(run -> sendsTheSame(run, first.witness()))) {
        fault("false", describe(first));
      } else {
        note(
            "false, as a unit would send other statements: "
                + (first.rank() == Rank.LOW ? "low" : "failing"),
            describe(first));
      }
    }
  }

  /** Whether the run's units send what the witness's do, and interleave that in the same way. */
  private static boolean sendsTheSame(Run run, Witness witness) {
    int[] sent = new int[run.units().size()];
    List<String> statements = new ArrayList<>();
    for (char letter : run.schedule().toCharArray()) {
      statements.add(run.units().get(letter - 'A').sent.get(sent[letter - 'A']++));
    }
    return statements.equals(
        witness.steps().stream()
            .map(Witness.Step::sql)
            .filter(sql -> !sql.equals("BEGIN"))
            .toList());
  }

  private static String describe(Finding finding) {
    return finding.witness().steps().stream()
        .map(step -> "\n    " + step.unit() + " " + step.sql() + " " + step.response())
        .toList()
        .toString();
  }

  private void fault(String kind, String detail) {
    faults.add(subject + "\n  " + kind + ": " + detail);
    note(kind, detail);
  }

  private void note(String kind, String detail) {
    count(kind, 1);
    if (Boolean.getBoolean("augur.list")) {
      System.out.println(subject + "\n  " + kind + ": " + detail);
    }
  }

  private void count(String name, long amount) {
    totals.merge(name, amount, Long::sum);
  }
}
