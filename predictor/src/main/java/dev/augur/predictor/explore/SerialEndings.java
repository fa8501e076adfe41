package dev.augur.predictor.explore;

import dev.augur.engine.store.Call;
import dev.augur.engine.store.Outcome;
import dev.augur.engine.store.Result;
import dev.augur.engine.store.Session;
import dev.augur.engine.store.State;
import dev.augur.engine.store.Store;
import dev.augur.predictor.certify.RowComparison;
import dev.augur.predictor.infer.Inference;
import dev.augur.predictor.infer.ValueFlow;
import dev.augur.predictor.rerun.Step;
import dev.augur.predictor.unit.Unit;
import dev.augur.predictor.window.Deadline;
import dev.augur.predictor.window.Execution;
import dev.augur.predictor.window.Move;
import dev.augur.predictor.window.Window;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Runs units one after another as the application would: values flow from the responses, and a unit
 * rolls back at a new error or a missed guard. It remembers each run. For one thread.
 */
public final class SerialEndings {
  /** More units are run only in each rotation of the order in which they end, and its reverse. */
  private static final int MOST_UNITS_FOR_ALL_ORDERS = 5;

  private final Inference inference;
  private final Deadline deadline;
  private final Map<Cast, Runs> known = new HashMap<>();

  /** Who runs from where, and how many statements each one sends at most. */
  private record Cast(State start, List<Unit> units, Map<Integer, Integer> lengths) {}

  private record Runs(RowComparison rows, List<Execution> orders) {}

  public SerialEndings(Inference inference, Deadline deadline) {
    this.inference = inference;
    this.deadline = deadline;
  }

  public Aftermath aftermathOf(Execution execution) {
    Window window = execution.window();
    Map<Integer, Integer> lengths = new TreeMap<>();
    execution.units().forEach(unit -> lengths.put(unit, length(execution, unit)));
    Runs runs =
        known.computeIfAbsent(
            new Cast(window.start(), window.units(), lengths),
            unused ->
                new Runs(
                    RowComparison.of(window),
                    orders(execution).stream().map(order -> run(window, order, lengths)).toList()));
    return new Aftermath(
        runs.orders.stream()
            .map(
                serial ->
                    new Aftermath.Order(
                        serial.units(), serial, runs.rows.between(execution.end(), serial.end())))
            .toList());
  }

  /** What strict mode has left out of the race is left out of the serial orders too. */
  private int length(Execution execution, int unit) {
    List<Step> steps = execution.window().units().get(unit).steps();
    List<Move> own = execution.movesOf(unit);
    int sent = 0;
    while (sent < own.size() && own.get(sent).step().equals(steps.get(sent))) {
      sent++;
    }
    return sent == steps.size()
            || own.stream().anyMatch(move -> inference.losesItsRow(move.step(), move.outcome()))
        ? steps.size()
        : sent;
  }

  private static List<List<Integer>> orders(Execution execution) {
    List<Integer> recorded = execution.units().stream().sorted().toList();
    List<List<Integer>> orders = new ArrayList<>();
    if (recorded.size() <= MOST_UNITS_FOR_ALL_ORDERS) {
      permute(new ArrayList<>(recorded), 0, orders);
    } else {
      orders.add(recorded);
      for (int turn = 0; turn < recorded.size(); turn++) {
        List<Integer> rotated = new ArrayList<>(execution.units());
        Collections.rotate(rotated, turn);
        orders.add(List.copyOf(rotated));
        Collections.reverse(rotated);
        orders.add(rotated);
      }
    }
    return orders.stream().distinct().filter(order -> allows(execution.window(), order)).toList();
  }

  private static void permute(List<Integer> units, int fixed, List<List<Integer>> orders) {
    if (fixed == units.size()) {
      orders.add(List.copyOf(units));
    }
    for (int at = fixed; at < units.size(); at++) {
      Collections.swap(units, fixed, at);
      permute(units, fixed + 1, orders);
      Collections.swap(units, fixed, at);
    }
  }

  private static boolean allows(Window window, List<Integer> order) {
    for (int at = 0; at < order.size(); at++) {
      for (int next : order.subList(at + 1, order.size())) {
        if (window.waitsFor(order.get(at), next)) {
          return false;
        }
      }
    }
    return true;
  }

  private Execution run(Window window, List<Integer> order, Map<Integer, Integer> lengths) {
    List<ValueFlow> flows = window.units().stream().map(inference::valueFlow).toList();
    List<Move> moves = new ArrayList<>();
    State state = window.start();
    for (int index : order) {
      deadline.check();
      Unit unit = window.units().get(index);
      ValueFlow flow = flows.get(index).beside(flows);
      Store store = new Store(state);
      Session session = store.open(unit.settings());
      List<Outcome> told = new ArrayList<>();
      boolean refused = false;
      for (Step step : unit.steps().subList(0, lengths.getOrDefault(index, 0))) {
        Call call = flow.recompute(told.size(), step.call(), told::get);
        Outcome outcome = session.execute(call);
        Move move = new Move(index, step, call, outcome);
        moves.add(move);
        told.add(outcome);
        refused =
            (outcome.result() instanceof Result.Failed && move.divergent())
                || inference.guardMisses(unit, step, outcome);
        if (refused || inference.losesItsRow(step, outcome)) {
          break;
        }
      }
      state = refused ? store.committed() : session.view();
    }
    return new Execution(window, moves, state);
  }
}
