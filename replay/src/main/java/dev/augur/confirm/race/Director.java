package dev.augur.confirm.race;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.augur.proxy.steer.Line;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Performs actions in a given order of turns. A turn ends when the action reaches its point,
 * answers, or waits for another action. The server says when it waits for a lock. Only a wait
 * inside the application gives no sign, and is told by a silence far longer than any of the
 * action's own.
 */
final class Director {
  /** Longer than the server's default wait for a lock, after which an application still answers. */
  static final Duration LONGEST_TURN = Duration.ofMinutes(2);

  private static final long LEAST_PATIENCE_MILLIS = 2_000;
  private static final long PATIENCE_PER_SILENCE = 5;
  private static final long FIRST_TICK_MILLIS = 8;
  private static final long LONGEST_TICK_MILLIS = 50;

  /** An action that polls for a lock sends many times its usual number of statements. */
  private static final int CIRCLES = 4;

  private static final int SPARE_STATEMENTS = 50;

  private final Switchboard board;
  private final LockWaits locks;

  /** How each action behaved when it last ran undisturbed. */
  private final Map<Action, Habit> habits = new HashMap<>();

  private record Habit(long millis, long longestSilence, int statements) {}

  Director(Switchboard board, LockWaits locks) {
    this.board = board;
    this.locks = locks;
  }

  /** Follows the turns, and then lets each action finish. */
  List<Performance> perform(List<Action> actions, List<Stint> turns)
      throws SQLException, InterruptedException {
    List<Performer> cast = actions.stream().map(Performer::new).toList();
    board.hold(true, cast);
    try {
      boolean inOrder = true;
      for (Stint turn : turns) {
        Performer performer = cast.get(turn.lane());
        inOrder = inOrder && (!canGoOn(performer) || play(performer, turn.until(), cast));
      }
      while (inOrder) {
        Performer next = awaitNext(cast);
        inOrder = next != null && play(next, null, cast);
      }
      board.hold(false, cast);
      cast.forEach(this::start);
      await(() -> cast.stream().allMatch(this::isDone), cast);
      endTransactions(cast);
    } finally {
      board.hold(false, cast);
      board.giveTurn(null);
    }
    return cast.stream().map(this::performance).toList();
  }

  /**
   * Null once all are done. A worker's statement counts as the running action's, so one that has
   * answered may seem busy, and then be done without ever being able to go on.
   */
  private @Nullable Performer awaitNext(List<Performer> cast) throws InterruptedException {
    synchronized (board) {
      await(
          () -> cast.stream().anyMatch(this::canGoOn) || cast.stream().allMatch(this::isDone),
          cast);
      return cast.stream().filter(this::canGoOn).findFirst().orElse(null);
    }
  }

  private Performance performance(Performer performer) {
    synchronized (board) {
      if (performer.failure != null) {
        throw performer.failure;
      }
      return new Performance(
          performer.action,
          requireNonNull(performer.status),
          List.copyOf(performer.sent),
          performer.waited,
          performer.strayed);
    }
  }

  /** Plays one turn. Returns false if the action waits inside the application, out of our sight. */
  private boolean play(Performer performer, Stint.@Nullable Point until, List<Performer> cast)
      throws SQLException, InterruptedException {
    synchronized (board) {
      performer.until = until;
      board.giveTurn(performer);
      start(performer);
    }
    boolean alone = cast.stream().allMatch(one -> one == performer || !isUnderWay(one));
    Habit habit = habits.getOrDefault(performer.action, new Habit(0, 0, 0));
    long patience = Math.max(LEAST_PATIENCE_MILLIS, PATIENCE_PER_SILENCE * habit.longestSilence());
    long began = System.nanoTime();
    long tick = FIRST_TICK_MILLIS;
    // Counted in ticks that ran out, so that a machine which stalls us all does not use it up.
    long silence = 0;
    long longestSilence = 0;
    int sightings = 0;
    while (true) {
      List<Line> awaited;
      synchronized (board) {
        long signs = performer.signsOfLife;
        if (waitFor(tick, () -> isStopped(performer))) {
          performer.strayed |= until != null && !performer.paused;
          if (alone && until == null && cast.size() == 1) {
            habits.put(
                performer.action,
                new Habit(
                    millisSince(began),
                    longestSilence,
                    Math.max(habit.statements(), performer.sent.size())));
          }
          return true;
        }
        boolean lively = performer.signsOfLife != signs;
        awaited = lively ? List.of() : List.copyOf(performer.awaited);
        silence = lively || !awaited.isEmpty() ? 0 : silence + tick;
        longestSilence = Math.max(longestSilence, silence);
        sightings = lively ? 0 : sightings;
        tick = lively ? FIRST_TICK_MILLIS : Math.min(LONGEST_TICK_MILLIS, tick + tick / 2);
        boolean circles =
            performer.sent.size() > CIRCLES * habit.statements() + SPARE_STATEMENTS
                || (performer.sent.size() > habit.statements() + CIRCLES
                    && millisSince(began) > patience + PATIENCE_PER_SILENCE * habit.millis());
        if (!alone && (silence > patience || circles)) {
          performer.waited =
              performer.signsOfLife == 0
                  ? Performance.Wait.AT_THE_DOOR
                  : Performance.Wait.IN_APPLICATION;
          return false;
        }
      }
      // A semi-consistent read queues for a lock for an instant, so once is not enough.
      sightings = !alone && anyWaits(awaited) ? sightings + 1 : 0;
      if (sightings == 2 && yieldsTurn(performer, awaited)) {
        return true;
      }
      requireTime(began, cast);
    }
  }

  private boolean anyWaits(List<Line> lines) throws SQLException {
    for (Line line : lines) {
      if (locks.waits(line.serverThread())) {
        return true;
      }
    }
    return false;
  }

  private boolean yieldsTurn(Performer performer, List<Line> waiting) {
    synchronized (board) {
      if (!performer.awaited.containsAll(waiting)) {
        return false;
      }
      performer.waited = Performance.Wait.IN_DATABASE;
      performer.blocked.addAll(performer.awaited);
      board.giveTurn(null);
      return true;
    }
  }

  private boolean isStopped(Performer performer) {
    return isDone(performer) || (performer.paused && performer.awaited.isEmpty());
  }

  private boolean isDone(Performer performer) {
    synchronized (board) {
      return performer.hasAnswered() && performer.awaited.isEmpty() && performer.held.isEmpty();
    }
  }

  private boolean isUnderWay(Performer performer) {
    synchronized (board) {
      return performer.started && !isDone(performer);
    }
  }

  private boolean canGoOn(Performer performer) {
    synchronized (board) {
      return !isDone(performer) && performer.awaited.isEmpty();
    }
  }

  private void start(Performer performer) {
    synchronized (board) {
      if (performer.started) {
        return;
      }
      performer.started = true;
    }
    Thread thread = new Thread(() -> act(performer), "augur-action");
    thread.setDaemon(true);
    thread.start();
  }

  private void act(Performer performer) {
    Status status = null;
    RuntimeException failure = null;
    try {
      status = performer.action.perform();
    } catch (RuntimeException | Error thrown) {
      failure =
          thrown instanceof RuntimeException known ? known : new IllegalStateException(thrown);
    }
    synchronized (board) {
      performer.status = status;
      performer.failure = failure;
      board.notifyAll();
    }
  }

  /**
   * Some frameworks commit just after they answer, and some pools never end a transaction that only
   * read. What stays open would keep its locks and its snapshot in the next run.
   */
  private void endTransactions(List<Performer> cast) throws InterruptedException {
    for (Performer performer : cast) {
      synchronized (board) {
        board.giveTurn(performer);
        waitFor(LEAST_PATIENCE_MILLIS, () -> board.openTransactions(performer, true).isEmpty());
        board.openTransactions(performer, false).forEach(Line::rollBack);
        waitFor(LEAST_PATIENCE_MILLIS, () -> board.openTransactions(performer, false).isEmpty());
      }
    }
  }

  private void await(BooleanSupplier condition, List<Performer> cast) throws InterruptedException {
    long began = System.nanoTime();
    while (!waitFor(LEAST_PATIENCE_MILLIS, condition)) {
      requireTime(began, cast);
    }
  }

  private boolean waitFor(long millis, BooleanSupplier condition) throws InterruptedException {
    long began = System.nanoTime();
    synchronized (board) {
      while (!condition.getAsBoolean()) {
        long left = millis - millisSince(began);
        if (left <= 0) {
          return false;
        }
        board.wait(left);
      }
      return true;
    }
  }

  private void requireTime(long began, List<Performer> cast) {
    if (millisSince(began) > LONGEST_TURN.toMillis()) {
      board.closeAll();
      throw new Unrepeatable(
          "The application did not answer %s within %d s."
              .formatted(
                  cast.stream()
                      .filter(this::isUnderWay)
                      .map(one -> one.action.name())
                      .distinct()
                      .collect(joining(" and ")),
                  LONGEST_TURN.toSeconds()));
    }
  }

  private static long millisSince(long nanos) {
    return (System.nanoTime() - nanos) / 1_000_000;
  }
}
