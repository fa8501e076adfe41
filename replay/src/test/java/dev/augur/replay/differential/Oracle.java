package dev.augur.replay.differential;

import dev.augur.testkit.TestDatabase;
import dev.augur.trace.IsolationLevel;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * What really can happen: runs every interleaving of a program on the server. One ends at a
 * statement that would wait, since the order in which that runs later is tried too, and at an
 * error, which makes a hazard and not a finding.
 */
final class Oracle implements AutoCloseable {
  private final Sessions sessions;
  private Program program;
  private boolean pristine;

  /**
   * What the interleavings showed. A schedule has a letter for each statement and each COMMIT.
   *
   * @param violation a schedule that no serial order explains, or null
   * @param mustFind such a schedule in which only the last transaction to commit diverges, or null
   */
  record Truth(int interleavings, String violation, String mustFind) {}

  Oracle(TestDatabase database) throws SQLException {
    sessions = new Sessions(database);
  }

  /** Replaces the database's tables with the program's. */
  void load(Program next) throws SQLException {
    program = next;
    sessions.load(program.tables());
  }

  /**
   * @param freshTables as {@link Sessions#reset} takes it
   */
  Truth explore(IsolationLevel level, boolean freshTables) throws SQLException {
    pristine = freshTables;
    sessions.use(level, false);
    List<Integer> all = IntStream.range(0, program.transactions().size()).boxed().toList();
    Map<List<Integer>, Map<Integer, List<String>>> serial = new HashMap<>();
    for (List<Integer> order : orders(all)) {
      runSerially(order, serial);
    }
    Map<Integer, List<String>> recorded = serial.get(all);
    Map<String, Map<Integer, List<String>>> views = new TreeMap<>();
    int interleavings = 0;
    for (Deque<String> prefixes = new ArrayDeque<>(List.of("")); !prefixes.isEmpty(); ) {
      runFrom(prefixes.pop(), prefixes, views);
      interleavings++;
    }
    String violation = null;
    String mustFind = null;
    for (Map.Entry<String, Map<Integer, List<String>>> entry : views.entrySet()) {
      if (!serial.containsValue(entry.getValue())) {
        violation = entry.getKey();
        int last = violation.charAt(violation.length() - 1) - 'A';
        // A window starts from the state before its first unit, so A must take part.
        if (entry.getValue().containsKey(0)
            && entry.getValue().entrySet().stream()
                .allMatch(
                    unit ->
                        unit.getKey() == last
                            || unit.getValue().equals(recorded.get(unit.getKey())))) {
          mustFind = violation;
        }
      }
    }
    return new Truth(interleavings, violation, mustFind);
  }

  /** Notes the responses after each transaction of the order. */
  private void runSerially(
      List<Integer> order, Map<List<Integer>, Map<Integer, List<String>>> serial)
      throws SQLException {
    try (Run run = new Run()) {
      for (int done = 0; done < order.size(); done++) {
        while (!run.hasEnded(order.get(done))) {
          if (!run.step(order.get(done))) {
            return;
          }
        }
        serial.put(order.subList(0, done + 1), run.view());
      }
    }
  }

  /** Notes the responses at each point where no transaction is open. */
  private void runFrom(
      String prefix, Deque<String> prefixes, Map<String, Map<Integer, List<String>>> views)
      throws SQLException {
    StringBuilder schedule = new StringBuilder(prefix);
    try (Run run = new Run()) {
      for (int at = 0; ; at++) {
        if (at == schedule.length()) {
          int[] ready =
              IntStream.range(0, program.transactions().size())
                  .filter(transaction -> !run.hasEnded(transaction))
                  .toArray();
          if (ready.length == 0) {
            return;
          }
          for (int other = 1; other < ready.length; other++) {
            prefixes.push(schedule.toString() + (char) ('A' + ready[other]));
          }
          schedule.append((char) ('A' + ready[0]));
        }
        if (!run.step(schedule.charAt(at) - 'A')) {
          return;
        }
        if (run.responses.keySet().stream().allMatch(run::hasEnded)) {
          views.put(schedule.substring(0, at + 1), run.view());
        }
      }
    }
  }

  private static List<List<Integer>> orders(List<Integer> transactions) {
    if (transactions.isEmpty()) {
      return List.of(List.of());
    }
    List<List<Integer>> orders = new ArrayList<>();
    for (Integer first : transactions) {
      for (List<Integer> rest :
          orders(transactions.stream().filter(other -> !other.equals(first)).toList())) {
        List<Integer> order = new ArrayList<>(List.of(first));
        order.addAll(rest);
        orders.add(order);
      }
    }
    return orders;
  }

  /** One run from the starting rows. */
  private final class Run implements AutoCloseable {
    final Map<Integer, List<String>> responses = new TreeMap<>();

    Run() throws SQLException {
      sessions.reset(pristine);
    }

    boolean hasEnded(int transaction) {
      return responses.getOrDefault(transaction, List.of()).size()
          > program.transactions().get(transaction).size();
    }

    Map<Integer, List<String>> view() {
      return new TreeMap<>(responses);
    }

    /** False if the run ends here. */
    boolean step(int transaction) throws SQLException {
      List<String> statements = program.transactions().get(transaction);
      List<String> seen = responses.computeIfAbsent(transaction, key -> new ArrayList<>());
      String sql = seen.size() < statements.size() ? statements.get(seen.size()) : "COMMIT";
      Optional<List<String>> response = sessions.send(transaction, sql);
      response.ifPresent(rows -> seen.add(rows.toString()));
      return response.isPresent();
    }

    @Override
    public void close() throws SQLException {
      for (int transaction : responses.keySet()) {
        if (!hasEnded(transaction)) {
          sessions.send(transaction, "ROLLBACK");
        }
      }
    }
  }

  @Override
  public void close() throws SQLException {
    sessions.close();
  }
}
