package dev.augur.predictor.unit;

import static java.util.Objects.requireNonNull;

import dev.augur.predictor.rerun.RecordedRun;
import dev.augur.predictor.rerun.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Applies each {@link Marker} to the transactions that follow it. A marker holds for every
 * connection to the same database, because a test may use a pool and parallel workers each have a
 * database.
 */
final class Markers {
  /** What the markers so far say about one database. */
  private static final class Phase {
    int test;
    String testName = "";
    Transaction.Role role = Transaction.Role.UNMARKED;
  }

  /** A request that a marker began: what the marker calls it, and what a report does. */
  record Marked(RequestId id, String route, String name) {}

  private final Map<String, Phase> phases = new HashMap<>();
  private final Map<Integer, Marked> requests = new HashMap<>();

  /** For each marked test, the first sandbox in it. */
  private final Map<Integer, Integer> sandboxes = new HashMap<>();

  private int tests;
  private final Map<RequestId, Marked> byId = new HashMap<>();
  private final Set<Integer> inFixture = new HashSet<>();

  private final Map<Integer, String> workers = new HashMap<>();

  private Markers() {}

  /**
   * Returns how many tests the markers begin.
   *
   * @param transactions in the order of their first steps on tables
   */
  static int apply(RecordedRun recording, List<Transaction> transactions) {
    List<Step> marked = new ArrayList<>();
    for (Step step : recording.steps()) {
      Marker marker = Marker.in(step.bound().comments());
      if (marker != null && marker.kind() != Marker.Kind.SANDBOX && !marker.kind().isBound()) {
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
    inFixture.remove(step.session());
    workers.remove(step.session());
    switch (marker.kind()) {
      case TEST -> {
        phase.test = ++tests;
        phase.testName = marker.name();
        phase.role = Transaction.Role.UNMARKED;
      }
      case SETUP -> phase.role = Transaction.Role.SET_UP;
      case APPLICATION -> phase.role = Transaction.Role.APPLICATION;
      case REQUEST -> requests.put(step.session(), mark(step, marker, phase));
      case FIXTURE -> inFixture.add(step.session());
      case END -> workers.put(step.session(), marker.name());
      case SANDBOX, BEGIN, COMMIT, ROLLBACK -> {}
    }
  }

  /** A tag beside the marker lets a request span connections, as a tag on each statement does. */
  private Marked mark(Step step, Marker marker, Phase phase) {
    String number = String.valueOf(byId.size() + 1);
    String name =
        "request "
            + (phase.testName.isEmpty()
                ? (number + " " + marker.name()).strip()
                : number + " in test " + phase.testName);
    RequestId tag = RequestId.of(step);
    RequestId id = tag == null ? RequestId.tagged("marker " + number) : tag;
    return byId.computeIfAbsent(id, unused -> new Marked(id, marker.name(), name));
  }

  private void label(Transaction transaction, Step first) {
    Phase phase = phaseOf(first);
    // A sandbox is a test of its own, unless a marker has begun one for it, as an agent does.
    if (!transaction.isInSandbox()
        || (phase.test != 0
            && transaction.touchesTables()
            && phase.role != Transaction.Role.SET_UP
            && sandboxes.computeIfAbsent(phase.test, unused -> transaction.test)
                == transaction.test)) {
      transaction.test = phase.test;
    }
    Marked marked = requests.get(first.session());
    transaction.request = marked == null ? null : marked.id;
    transaction.marked = marked;
    transaction.worker = workers.getOrDefault(first.session(), "");
    if (transaction.role == Transaction.Role.UNMARKED) {
      transaction.role = inFixture.contains(first.session()) ? Transaction.Role.SET_UP : phase.role;
    }
  }

  private Phase phaseOf(Step step) {
    return phases.computeIfAbsent(
        String.valueOf(step.statement().context().database()), unused -> new Phase());
  }
}
