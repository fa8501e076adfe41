package dev.augur.predictor.unit;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.sql.Command;
import dev.augur.engine.sql.Control;
import dev.augur.engine.store.Change;
import dev.augur.engine.store.Result;
import dev.augur.engine.store.State;
import dev.augur.predictor.rerun.Step;
import dev.augur.trace.IsolationLevel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One pass over a transaction that a test wraps around the application. Each top-level savepoint in
 * it, and each part from {@code augur:begin} on, becomes a transaction. Each other statement stands
 * alone, as in production.
 */
final class Sandbox {
  /** Django nests a savepoint for each test in a transaction for the whole class. */
  private static final Pattern DJANGO_SAVEPOINT = Pattern.compile("s\\d+_x\\d+");

  /** A savepoint that has been set, and the test's state at that moment. */
  private record Saved(String name, State state) {}

  private final Transaction sandbox;
  private final List<Transaction> opened;
  private final List<Saved> saved = new ArrayList<>();

  /** The statements that name each savepoint, by their numbers. */
  private final Map<String, NavigableMap<Integer, Control>> mentions = new HashMap<>();

  /** How many savepoints the framework itself has set around the application. */
  private final int depth;

  private State state;
  private int lastTest;
  private int test;
  private int firstOfTest;
  private @Nullable Transaction current;
  private @Nullable RequestId currentRequest;

  /** How many {@code augur:begin} markers are open, and the level that the outermost named. */
  private int begun;

  private @Nullable IsolationLevel level;

  private Sandbox(Transaction sandbox, int previousTest, List<Transaction> opened) {
    this.sandbox = sandbox;
    this.opened = opened;
    depth = isTestClass(sandbox) ? 1 : 0;
    test = previousTest - 1;
    lastTest = test + depth;
    state = sandbox.firstOnTables().before();
    for (Step step : sandbox.steps) {
      String name = savepointIn(step.command());
      if (name != null) {
        mentions
            .computeIfAbsent(name, unused -> new TreeMap<>())
            .put(step.number(), (Control) step.command());
      }
    }
  }

  /** Adds its transactions to {@code opened}, and returns the number of its last test. */
  static int open(Transaction sandbox, int previousTest, List<Transaction> opened) {
    Sandbox pass = new Sandbox(sandbox, previousTest, opened);
    for (int at = 0; at < sandbox.steps.size(); at++) {
      pass.follow(at);
    }
    // Laravel never releases a savepoint: one that was not rolled back to has committed.
    pass.end(pass.begun > 0 ? Transaction.Ending.ROLLED_BACK : Transaction.Ending.COMMITTED);
    return pass.lastTest;
  }

  /** Whether it ends as Django's class of tests does: the last test is undone, then the class. */
  static boolean isTestClass(Transaction transaction) {
    List<Step> steps = transaction.steps;
    for (int at = steps.size() - 1; at >= 0 && !steps.get(at).footprint().touchesTables(); at--) {
      if (steps.get(at).command() instanceof Control.RollbackTo undo) {
        return DJANGO_SAVEPOINT.matcher(undo.name()).matches();
      }
    }
    return false;
  }

  private void follow(int at) {
    Step step = sandbox.steps.get(at);
    Command command = step.command();
    Marker marker = Marker.in(step.bound().comments());
    if (marker != null && marker.kind().isBound()) {
      followBound(step, marker);
    } else if (step.outcome().result() instanceof Result.Failed || !(command instanceof Control)) {
      endWithItsRequest(step, marker);
      add(step);
      state = withWritesOf(step);
    } else if (command instanceof Control.Savepoint savepoint) {
      save(step, savepoint.name());
    } else if (command instanceof Control.Release release) {
      release(step, indexOf(release.name()));
    } else if (command instanceof Control.RollbackTo rollback) {
      rollBack(at, rollback.name());
    } else if (!(command instanceof Control.Rollback || command instanceof Control.Commit)) {
      add(step);
    }
  }

  private void followBound(Step step, Marker marker) {
    if (marker.kind() == Marker.Kind.BEGIN && begun++ == 0) {
      endUnreleased();
      level = marker.level();
      current = start(true);
      add(step);
    } else if (marker.kind() != Marker.Kind.BEGIN && begun > 0 && --begun == 0) {
      boolean commits = marker.kind() == Marker.Kind.COMMIT;
      end(commits ? Transaction.Ending.COMMITTED : Transaction.Ending.ROLLED_BACK);
      saved.subList(Math.min(depth, saved.size()), saved.size()).clear();
      level = null;
    }
  }

  /** A savepoint that is never released ends no later than the request that set it. */
  private void endWithItsRequest(Step step, @Nullable Marker marker) {
    if (current == null || begun > 0) {
      return;
    }
    RequestId request = step.footprint().touchesTables() ? RequestId.of(step) : currentRequest;
    boolean changes = current.touchesTables() && !Objects.equals(request, currentRequest);
    if (marker != null || (changes && !isClosedLater(step, saved.get(depth).name()))) {
      endUnreleased();
    } else if (!current.touchesTables()) {
      currentRequest = request;
    }
  }

  private void endUnreleased() {
    if (current != null) {
      release(null, depth);
    }
  }

  /** Whether the savepoint is released or rolled back to after this step, before it is set anew. */
  private boolean isClosedLater(Step step, String name) {
    Map.Entry<Integer, Control> next =
        requireNonNull(mentions.get(name)).higherEntry(step.number());
    return next != null && !(next.getValue() instanceof Control.Savepoint);
  }

  private static @Nullable String savepointIn(Command command) {
    if (command instanceof Control.Savepoint savepoint) {
      return savepoint.name();
    }
    if (command instanceof Control.Release release) {
      return release.name();
    }
    return command instanceof Control.RollbackTo rollback ? rollback.name() : null;
  }

  private State withWritesOf(Step step) {
    State next = state;
    for (Change change : step.outcome().writes()) {
      next = change.table().options().temporary() ? next : next.with(List.of(change));
    }
    return next;
  }

  private void save(Step step, String name) {
    // A savepoint replaces an earlier one of its name.
    release(null, indexOf(name));
    if (saved.size() < depth) {
      test = --lastTest;
      firstOfTest = opened.size();
    } else if (saved.size() == depth && begun == 0) {
      current = start(true);
    }
    saved.add(new Saved(name, state));
    if (saved.size() > depth) {
      add(step);
    }
  }

  private void release(@Nullable Step step, int index) {
    if (index < 0) {
      return;
    }
    if (step != null && isNested(index)) {
      add(step);
    }
    saved.subList(index, saved.size()).clear();
    if (!isNested(index)) {
      end(Transaction.Ending.COMMITTED);
    }
    if (index < depth) {
      // Only a test's savepoint is rolled back. This one belonged to the class's set-up.
      opened
          .subList(firstOfTest, opened.size())
          .forEach(part -> part.role = Transaction.Role.SET_UP);
      lastTest++;
    }
  }

  private void rollBack(int at, String name) {
    int index = indexOf(name);
    if (index < 0) {
      return;
    }
    Step step = sandbox.steps.get(at);
    state = saved.get(index).state();
    saved.subList(index + 1, saved.size()).clear();
    if (isNested(index)) {
      add(step);
      return;
    }
    end(Transaction.Ending.ROLLED_BACK);
    // From 7.1 Rails may go on in the same savepoint. Before, it abandons it.
    if (index == depth && isClosedLater(step, name)) {
      current = start(true);
      add(step);
    } else {
      saved.remove(index);
    }
  }

  /** Whether the savepoint is one that the application would set in production too. */
  private boolean isNested(int index) {
    return index > depth || (index == depth && begun > 0);
  }

  private int indexOf(String name) {
    int index = saved.size() - 1;
    while (index >= 0 && !saved.get(index).name().equals(name)) {
      index--;
    }
    return index;
  }

  private void add(Step step) {
    Step leveled = level == null ? step : step.with(step.call().withLevel(level), step.outcome());
    (current == null ? start(false) : current).add(leveled);
  }

  private Transaction start(boolean explicit) {
    Transaction transaction = new Transaction(explicit, sandbox.checkouts);
    transaction.sandboxState = state;
    transaction.hasGap = sandbox.hasGap;
    transaction.test = test;
    if (saved.size() < depth) {
      transaction.role = Transaction.Role.SET_UP;
    }
    opened.add(transaction);
    return transaction;
  }

  private void end(Transaction.Ending ending) {
    if (current != null) {
      current.ending = ending;
      current = null;
    }
  }
}
