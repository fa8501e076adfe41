package dev.augur.predictor.unit;

import static java.util.Objects.requireNonNull;

import dev.augur.predictor.rerun.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * Finds the requests that connections give away. A stretch is all that a short-lived connection
 * sends, or what lies between two of a pool's pings or resets. It is one request if another stretch
 * opens with the same query, as each request of an application does, and it does not start over.
 *
 * <p>A ping alone proves nothing: pools ping once at start-up, after idling, or before each query.
 */
final class Stretches {
  static final long LONGEST_REQUEST_MICROS = 60_000_000;

  /** The recorder may see a connection's end only after its successor's start. */
  private static final long CLOSING_MICROS = 100_000;

  private static final String SHORT_LIVED = "Its short-lived connection is taken as one request.";
  private static final String CHECKED_OUT =
      "The statements between two of the pool's pings or resets are taken as one request.";

  /** Some transactions of one connection, and the span in which nothing else had it. */
  private record Stretch(List<Transaction> transactions, long start, long end, boolean pooled) {
    List<Transaction> onTables() {
      return transactions.stream().filter(Transaction::touchesTables).toList();
    }
  }

  /** The first end and the last start of the stretches that open alike. */
  private record Kin(long firstEnd, long lastStart) {
    Kin and(Kin other) {
      return new Kin(Math.min(firstEnd, other.firstEnd), Math.max(lastStart, other.lastStart));
    }
  }

  private Stretches() {}

  /**
   * The requests among the transactions, which are in order of start.
   *
   * @param asked whether the user has said that the work comes in requests, however they open
   */
  static List<Group> requests(
      List<Connection> connections, List<Transaction> transactions, boolean asked) {
    Map<Integer, List<Transaction>> bySession = new HashMap<>();
    for (Transaction transaction : transactions) {
      if (!transaction.isInSandbox() && !transaction.isTestsOwn()) {
        bySession
            .computeIfAbsent(transaction.session(), unused -> new ArrayList<>())
            .add(transaction);
      }
    }
    List<Stretch> stretches = new ArrayList<>();
    for (Connection connection : connections) {
      cut(connection, bySession.getOrDefault(connection.session, List.of()), stretches);
    }
    Function<Stretch, String> opening =
        stretch -> asked ? "" : code(stretch.onTables().get(0).firstOnTables());
    Map<String, Kin> kin = new HashMap<>();
    stretches.forEach(
        each -> kin.merge(opening.apply(each), new Kin(each.end, each.start), Kin::and));
    List<Group> groups = new ArrayList<>();
    for (Stretch stretch : stretches) {
      Kin others = requireNonNull(kin.get(opening.apply(stretch)));
      if ((others.firstEnd < stretch.start || others.lastStart > stretch.end)
          && fitsOneRequest(stretch.onTables(), asked)) {
        groups.add(
            Group.inferred(stretch.transactions, stretch.pooled ? CHECKED_OUT : SHORT_LIVED));
      }
    }
    return groups;
  }

  private static void cut(Connection connection, List<Transaction> own, List<Stretch> stretches) {
    boolean pooled = own.stream().anyMatch(next -> next.checkouts > 0 && next.touchesTables());
    for (int from = 0, to = 0; from < own.size(); from = to) {
      Transaction first = own.get(from);
      while (to < own.size()
          && (!pooled || own.get(to).checkouts == first.checkouts)
          && own.get(to).test == first.test
          && own.get(to).worker.equals(first.worker)) {
        to++;
      }
      List<Transaction> part = List.copyOf(own.subList(from, to));
      long lastUse = own.get(to - 1).ended();
      if (part.stream().anyMatch(Transaction::touchesTables)) {
        stretches.add(
            pooled
                ? new Stretch(part, first.began(), lastUse, true)
                : new Stretch(
                    part,
                    connection.opened,
                    connection.closed - lastUse <= CLOSING_MICROS ? lastUse : connection.closed,
                    false));
      }
    }
  }

  /** An application that puts every statement in a transaction has said what it means to be one. */
  private static boolean fitsOneRequest(List<Transaction> parts, boolean asked) {
    return parts.size() > 1
        && parts.get(parts.size() - 1).ended() - parts.get(0).began() <= LONGEST_REQUEST_MICROS
        && (asked || (parts.stream().anyMatch(part -> !part.explicit) && !startsOver(parts)));
  }

  /** Whether it sends its opening query again, and then one of its earlier writes. */
  private static boolean startsOver(List<Transaction> parts) {
    String opening = code(parts.get(0).firstOnTables());
    Set<String> earlier = new HashSet<>();
    Set<String> latest = new HashSet<>();
    for (Transaction part : parts) {
      if (code(part.firstOnTables()).equals(opening)) {
        earlier.addAll(latest);
        latest.clear();
      }
      for (Step step : part.steps) {
        if (step.writes() && latest.add(code(step)) && earlier.contains(code(step))) {
          return true;
        }
      }
    }
    return false;
  }

  static String code(Step step) {
    return step.bound().shape().normalized();
  }
}
