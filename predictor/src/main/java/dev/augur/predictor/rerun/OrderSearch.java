package dev.augur.predictor.rerun;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.bind.Shape;
import dev.augur.engine.store.Result;
import dev.augur.engine.store.State;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;

/**
 * Runs the events in an order that gives the recorded responses.
 *
 * <p>The order in which responses came is nearly right, so it is only mended. A statement that
 * meets a lock is put after the holder's release, if the clock allows. After a mismatch, or a wait
 * that the clock rules out, {@link Suspects} names the overlapping pairs whose order could explain
 * it; those are swapped, likeliest first, and run again from a checkpoint. A swap that breaks
 * another statement is extended with that statement's suspects. All such trials share a budget in
 * proportion to the trace, so the time is linear.
 */
final class OrderSearch {
  private static final int CHECKPOINT_SPACING = 16;
  private static final int CHECKPOINTS_KEPT = 1024;
  private static final int MOST_TRIALS = 200;

  /** Rows that were already in doubt explain a mismatch better than a far-fetched order does. */
  private static final long RERUNS_ON_DOUBTED_ROWS = 2_000;

  private static final int MOST_SWAPS = 6;
  private static final int MOST_SEARCHES_PER_EVENT = 3;

  /** A shape that no order has mended this often has a fault of another kind. */
  private static final int MOST_FAILURES_PER_SHAPE = 8;

  private static final long RERUNS_PER_EVENT = 4;
  private static final long SPARE_RERUNS = 200_000;

  /** Swaps to try together. The likelier each of them, the lower the cost. */
  private record Trial(List<Order.Precedence> choices, int cost) {}

  private record Checkpoint(int position, Runner runner) {}

  /** What went wrong: a mismatch, or else a lock that the statement had to be forced past. */
  private record Fault(Shape shape, boolean mismatch) {}

  private final KnownStatements statements;
  private final Timeline timeline;
  private final Order order;
  private final Suspects suspects;
  private final Deque<Checkpoint> checkpoints = new ArrayDeque<>();
  private final byte[] searches;
  private final Map<Fault, Integer> failures = new HashMap<>();

  /** For each event that was forced past a lock, the connection that held it. */
  private final Map<Integer, Integer> forced = new HashMap<>();

  private Runner runner;
  private int position;
  private long budget;
  private int lastUnmended = Timeline.NONE;
  private int wrongGuesses;
  private int mayRedo;

  OrderSearch(KnownStatements statements, Runner runner) {
    this.statements = statements;
    this.runner = runner;
    timeline = statements.timeline();
    order = new Order(timeline);
    suspects = new Suspects(statements, order);
    searches = new byte[timeline.size()];
    budget = SPARE_RERUNS + RERUNS_PER_EVENT * timeline.size();
    wrongGuesses = statements.responses().wrongIndexedGuesses();
    mayRedo = timeline.size();
  }

  State committed() {
    return runner.committed();
  }

  List<Step> run() {
    while (position < timeline.size()) {
      checkpointIfDue();
      int event = advance(List.of());
      order.settle();
      if (isFault(event)) {
        mend(event);
      }
      redoIfMisled();
    }
    List<Step> steps = new ArrayList<>(timeline.size());
    for (int at = 0; at < timeline.size(); at++) {
      Step step = statements.step(order.eventAt(at));
      if (step != null) {
        steps.add(step);
      }
    }
    return Collections.unmodifiableList(steps);
  }

  /**
   * A wrong guess at the server's clock makes a poll pick another row, and all that follows from it
   * goes wrong in a way that no order mends. So once the truth is out, the recent past runs again.
   */
  private void redoIfMisled() {
    int known = wrongGuesses;
    wrongGuesses = statements.responses().wrongIndexedGuesses();
    if (wrongGuesses == known || checkpoints.isEmpty()) {
      return;
    }
    int oldest = checkpoints.getFirst().position();
    if (lastUnmended >= oldest && position - oldest <= mayRedo) {
      mayRedo -= position - oldest;
      rewind(oldest);
      Arrays.fill(searches, (byte) 0);
      failures.clear();
      lastUnmended = Timeline.NONE;
    }
  }

  private void checkpointIfDue() {
    boolean due =
        checkpoints.isEmpty() || position - checkpoints.getLast().position() >= CHECKPOINT_SPACING;
    if (due && timeline.overlapsAny(order.eventAt(position))) {
      checkpoints.addLast(new Checkpoint(position, runner.copy()));
      if (checkpoints.size() > CHECKPOINTS_KEPT) {
        checkpoints.removeFirst();
      }
    }
  }

  /** Runs one more event, and returns it. */
  private int advance(List<Order.Precedence> chosen) {
    List<Order.Precedence> kept = chosen;
    while (true) {
      int event = order.eventAt(position);
      int holder = runner.run(event, false);
      if (holder != Runner.RAN) {
        Order.Precedence wait = suspects.release(event, holder);
        if (wait != null && order.impose(wait, kept)) {
          kept = with(kept, wait);
          continue;
        }
        // The server did not wait: it took fewer locks than the store, or in another order.
        runner.run(event, true);
        forced.put(event, holder);
      } else if (!forced.isEmpty()) {
        forced.remove(event);
      }
      position++;
      return event;
    }
  }

  /** Whether the event has just gone wrong, and another order is still worth looking for. */
  private boolean isFault(int event) {
    return (isMismatch(event) || (forced.containsKey(event) && !isHopeless(faultOf(event))))
        && searches[event] < MOST_SEARCHES_PER_EVENT;
  }

  private Fault faultOf(int event) {
    return new Fault(requireNonNull(statements.step(event)).bound().shape(), isMismatch(event));
  }

  private boolean isHopeless(Fault fault) {
    return failures.getOrDefault(fault, 0) >= MOST_FAILURES_PER_SHAPE;
  }

  private void mend(int fault) {
    Fault kind = faultOf(fault);
    searches[fault]++;
    int faultPosition = order.positionOf(fault);
    Result wrong = resultOf(fault);
    Queue<Trial> pending = new PriorityQueue<>(Comparator.comparingInt(Trial::cost));
    long reserved = 0;
    if (!checkpoints.isEmpty() && budget > 0 && !isHopeless(kind)) {
      extend(new Trial(List.of(), 0), fault, pending);
      // The runner itself will not do, as the fault may have put its table in doubt.
      if (checkpoints.getLast().runner().doubtsRowsOf(requireNonNull(statements.step(fault)))) {
        reserved = Math.max(0, budget - RERUNS_ON_DOUBTED_ROWS);
      }
    }
    Set<Set<Order.Precedence>> tried = new HashSet<>();
    int changedByLastTrial = Timeline.NONE;
    while (!pending.isEmpty() && tried.size() < MOST_TRIALS && budget > reserved) {
      Trial trial = pending.remove();
      List<Order.Precedence> choices = trial.choices();
      order.undo();
      if (!tried.add(Set.copyOf(choices))
          || !imposeAll(choices, faultPosition)
          || faultPosition - order.firstChanged() > budget - reserved) {
        continue;
      }
      int changed = order.firstChanged();
      rewind(changedByLastTrial == Timeline.NONE ? changed : Math.min(changed, changedByLastTrial));
      int broken = runThrough(fault, kind, choices);
      changedByLastTrial = order.firstChanged();
      if (broken == Timeline.NONE) {
        order.settle();
        failures.remove(kind);
        return;
      }
      // Swaps that leave the mismatch as it was lead nowhere.
      if (broken != fault || !kind.mismatch() || !wrong.sameAs(resultOf(fault))) {
        extend(trial, broken, pending);
      }
    }
    searches[fault] = MOST_SEARCHES_PER_EVENT;
    lastUnmended = kind.mismatch() ? faultPosition : lastUnmended;
    order.undo();
    if (changedByLastTrial != Timeline.NONE) {
      failures.merge(kind, 1, Integer::sum);
      rewind(changedByLastTrial);
    }
  }

  private Result resultOf(int event) {
    return requireNonNull(statements.step(event)).outcome().result();
  }

  private void extend(Trial trial, int fault, Queue<Trial> pending) {
    if (trial.choices().size() < MOST_SWAPS) {
      int cost = trial.cost();
      List<Order.Precedence> swaps =
          isMismatch(fault)
              ? suspects.of(fault, runner.snapshotOf(timeline.session(fault)), forced.get(fault))
              : suspects.overtakings(fault, requireNonNull(forced.get(fault)));
      for (Order.Precedence swap : swaps) {
        if (!trial.choices().contains(swap.reversed())) {
          pending.add(new Trial(with(trial.choices(), swap), ++cost));
        }
      }
    }
  }

  private boolean imposeAll(List<Order.Precedence> choices, int faultPosition) {
    for (int count = 0; count < choices.size(); count++) {
      if (!order.impose(choices.get(count), choices.subList(0, count))) {
        return false;
      }
    }
    int changed = order.firstChanged();
    return changed >= checkpoints.getFirst().position() && changed <= faultPosition;
  }

  /** Goes back to the last checkpoint at or before the position. */
  private void rewind(int target) {
    while (checkpoints.getLast().position() > target) {
      checkpoints.removeLast();
    }
    position = checkpoints.getLast().position();
    runner = checkpoints.getLast().runner().copy();
  }

  /** Runs up to and including the event. Returns the first that goes wrong, if any does. */
  private int runThrough(int last, Fault kind, List<Order.Precedence> choices) {
    while (position <= order.positionOf(last)) {
      budget--;
      checkpointIfDue();
      int event = advance(choices);
      boolean unmended =
          event == last && (isMismatch(event) || (!kind.mismatch() && forced.containsKey(event)));
      if (unmended || (event != last && isFault(event))) {
        return event;
      }
    }
    return Timeline.NONE;
  }

  private boolean isMismatch(int event) {
    Step step = statements.step(event);
    return step != null && step.fidelity() == Step.Fidelity.MISMATCH;
  }

  private static List<Order.Precedence> with(
      List<Order.Precedence> choices, Order.Precedence another) {
    List<Order.Precedence> more = new ArrayList<>(choices);
    more.add(another);
    return more;
  }
}
