package dev.augur.predictor.solve.program;

import dev.augur.engine.sql.Command;
import dev.augur.engine.store.Change;
import dev.augur.engine.store.Outcome;
import dev.augur.engine.store.State;
import dev.augur.predictor.window.Deadline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Runs statements alone on a state with some rows changed, and remembers what they did. */
public final class Probes {
  private static final int MOST_REMEMBERED = 200_000;

  private final Map<List<Object>, Outcome> known = new HashMap<>();
  private final Deadline deadline;

  public Probes(Deadline deadline) {
    this.deadline = deadline;
  }

  /** {@code command} is the statement's own, or the one query that is derived from it. */
  public Outcome of(
      ProgramStatement statement, Command command, State start, List<Change> changes) {
    // One statement may take a thousand probes, and each may scan a large table.
    deadline.check();
    List<Change> real = new ArrayList<>();
    List<Object> key = new ArrayList<>(List.of(statement, command.getClass(), start));
    for (Change change : changes) {
      if (!Objects.equals(change.before(), change.after())) {
        real.add(change);
        key.add(Arrays.asList(change.table().name(), change.before(), change.after()));
      }
    }
    if (known.size() == MOST_REMEMBERED) {
      known.clear();
    }
    return known.computeIfAbsent(key, unused -> statement.runOn(start.with(real), command));
  }
}
