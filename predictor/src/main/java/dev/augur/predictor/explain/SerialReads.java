package dev.augur.predictor.explain;

import dev.augur.engine.store.Outcome;
import dev.augur.engine.store.State;
import dev.augur.predictor.certify.SerialRuns;
import dev.augur.predictor.window.Execution;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What each statement of an execution reads in some serial orders: all of them for a few units, and
 * otherwise each unit first and last.
 */
public final class SerialReads {
  private static final int MOST_UNITS_FOR_ALL_ORDERS = 3;

  private SerialReads() {}

  /** For each order, each move's outcome by its index. */
  public static List<Outcome[]> of(Execution execution, SerialRuns serialRuns) {
    List<Outcome[]> runs = new ArrayList<>();
    for (List<Integer> order : orders(execution.units())) {
      Outcome[] outcomes = new Outcome[execution.moves().size()];
      State state = execution.window().start();
      for (int unit : order) {
        SerialRuns.Run run =
            serialRuns.of(state, execution.window().units().get(unit), execution.movesOf(unit));
        Iterator<Outcome> own = run.outcomes().iterator();
        for (int at = 0; at < outcomes.length; at++) {
          if (execution.moves().get(at).unit() == unit) {
            outcomes[at] = own.next();
          }
        }
        state = run.end();
      }
      runs.add(outcomes);
    }
    return runs;
  }

  private static Set<List<Integer>> orders(List<Integer> units) {
    Set<List<Integer>> orders = new LinkedHashSet<>();
    for (Integer unit : units) {
      List<Integer> rest = new ArrayList<>(units);
      rest.remove(unit);
      for (List<Integer> others :
          rest.size() > 1 && units.size() <= MOST_UNITS_FOR_ALL_ORDERS
              ? orders(rest)
              : Set.of(rest)) {
        orders.add(Stream.concat(Stream.of(unit), others.stream()).toList());
        orders.add(Stream.concat(others.stream(), Stream.of(unit)).toList());
      }
    }
    return orders;
  }
}
