package dev.augur.predictor.unit;

import static java.util.Objects.requireNonNull;

import dev.augur.predictor.rerun.RecordedRun;
import dev.augur.predictor.rerun.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Applies each {@link Marker} to the transactions that follow it. A marker holds for every
 * connection to the same database, because a test may use a pool and parallel workers each have a
 * database.
 */
final class Markers {
  /** What the markers so far say about one database. */
  private static final class Phase {
    int test;
    Transaction.Role role = Transaction.Role.UNMARKED;
  }

  private final Map<String, Phase> phases = new HashMap<>();
  private final Map<Integer, RequestId> requests = new HashMap<>();
  private int tests;
  private int requestCount;

  private Markers() {}

  /**
   * Returns how many tests the markers begin.
   *
   * @param transactions in the order of their first steps on tables
   */
  static int apply(RecordedRun recording, List<Transaction> transactions) {
    List<Step> marked = new ArrayList<>();
    for (Step step : recording.steps()) {
      if (Marker.in(step.bound().comments()) != null) {
        marked.add(step);
      }
    }
    Markers markers = new Markers();
    int next = 0;
    for (int at = 0; !marked.isEmpty() && at < transactions.size(); at++) {
      Transaction transaction = transactions.get(at);
      Step first = transaction.firstOnTables();
      for (; next < marked.size() && marked.get(next).number() <= first.number(); next++) {
        markers.read(marked.get(next));
      }
      markers.label(transaction, first);
    }
    return markers.tests;
  }

  private void read(Step step) {
    Marker marker = requireNonNull(Marker.in(step.bound().comments()));
    Phase phase = phaseOf(step);
    requests.remove(step.session());
    switch (marker.kind()) {
      case TEST -> {
        phase.test = ++tests;
        phase.role = Transaction.Role.UNMARKED;
      }
      case SETUP -> phase.role = Transaction.Role.SET_UP;
      case APPLICATION -> phase.role = Transaction.Role.APPLICATION;
      case REQUEST ->
          requests.put(
              step.session(), RequestId.tagged((++requestCount + " " + marker.name()).strip()));
      case END -> {}
    }
  }

  private void label(Transaction transaction, Step first) {
    Phase phase = phaseOf(first);
    transaction.test = transaction.isInSandbox() ? transaction.test : phase.test;
    transaction.request = requests.get(first.session());
    if (transaction.role == Transaction.Role.UNMARKED) {
      transaction.role = phase.role;
    }
  }

  private Phase phaseOf(Step step) {
    return phases.computeIfAbsent(
        String.valueOf(step.statement().context().database()), unused -> new Phase());
  }
}
