package dev.augur.replay.differential;

import dev.augur.replay.differential.Application.Progress;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Runs every interleaving of an application on the server. One races if no serial order gives its
 * responses and leaves its rows. It ends at a wait, an error or a missed guard.
 */
final class ApplicationOracle {
  /**
   * One interleaving in which every unit got to its end.
   *
   * @param schedule a letter for each statement
   */
  record Run(String schedule, List<Progress> units, List<List<String>> rows) {
    boolean isSerial() {
      return IntStream.range(1, schedule.length())
              .filter(at -> schedule.charAt(at) != schedule.charAt(at - 1))
              .count()
          < units.size();
    }

    List<Object> outcome() {
      return List.of(units.stream().map(unit -> unit.responses).toList(), rows);
    }

    List<List<Integer>> paths() {
      return units.stream().map(unit -> unit.path).toList();
    }
  }

  private final Sessions sessions;
  private final Application application;
  private final boolean freshTables;
  final List<Run> runs = new ArrayList<>();
  int interleavings;

  ApplicationOracle(Sessions sessions, Application application, boolean freshTables)
      throws SQLException {
    this.sessions = sessions;
    this.application = application;
    this.freshTables = freshTables;
    sessions.use(application.level(), true);
    for (Deque<String> prefixes = new ArrayDeque<>(List.of(""));
        !prefixes.isEmpty();
        interleavings++) {
      runFrom(prefixes.pop(), prefixes);
    }
  }

  List<Run> races() {
    Set<List<Object>> serial = new HashSet<>();
    runs.stream().filter(Run::isSerial).forEach(run -> serial.add(run.outcome()));
    return runs.stream().filter(run -> !serial.contains(run.outcome())).toList();
  }

  private void runFrom(String prefix, Deque<String> prefixes) throws SQLException {
    sessions.reset(freshTables);
    List<Progress> units = application.racers().stream().map(Progress::new).toList();
    StringBuilder schedule = new StringBuilder(prefix);
    for (int at = 0; ; at++) {
      if (at == schedule.length()) {
        int[] ready =
            IntStream.range(0, units.size())
                .filter(unit -> units.get(unit).pending() != null)
                .toArray();
        if (ready.length == 0) {
          runs.add(new Run(schedule.toString(), units, sessions.rows()));
          return;
        }
        for (int other = 1; other < ready.length; other++) {
          prefixes.push(schedule.toString() + (char) ('A' + ready[other]));
        }
        schedule.append((char) ('A' + ready[0]));
      }
      if (!step(schedule.charAt(at) - 'A', units)) {
        for (int unit = 0; unit < units.size(); unit++) {
          sessions.send(unit, "ROLLBACK");
        }
        return;
      }
    }
  }

  private boolean step(int unit, List<Progress> units) throws SQLException {
    Progress progress = units.get(unit);
    if (progress.needsBegin()) {
      sessions.send(unit, "BEGIN");
    }
    Optional<List<String>> response = sessions.send(unit, progress.pending());
    return response.isPresent() && progress.take(response.get());
  }
}
