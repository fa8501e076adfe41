package dev.augur.predictor.rerun;

import static java.util.Objects.requireNonNull;

import dev.augur.engine.evaluate.Row;
import dev.augur.engine.schema.Table;
import dev.augur.engine.schema.TableName;
import dev.augur.engine.store.Change;
import dev.augur.engine.store.Read;
import dev.augur.trace.Event;
import dev.augur.trace.IsolationLevel;
import dev.augur.trace.Response;
import dev.augur.trace.text.Lexer;
import dev.augur.trace.text.Token;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Names the overlapping pairs of events whose order could explain a wait or a mismatch. */
final class Suspects {
  /** How many of the statements that wrote what a mismatch read are looked at. */
  private static final int MOST_WRITES = 32;

  /** The event that wrote this version of a row. */
  private record Write(int event, Read version) {}

  private final KnownStatements statements;
  private final Timeline timeline;
  private final Order order;

  Suspects(KnownStatements statements, Order order) {
    this.statements = statements;
    this.order = order;
    timeline = statements.timeline();
  }

  /** The holder's next chance to release a lock, if it was sent while the waiter was under way. */
  Order.@Nullable Precedence release(int waiter, int holder) {
    int[] first = {Integer.MAX_VALUE};
    timeline.forEachOverlapping(
        waiter,
        other -> {
          if (timeline.session(other) == holder
              && order.positionOf(other) > order.positionOf(waiter)
              && mayRelease(other)) {
            first[0] = Math.min(first[0], other);
          }
        });
    return first[0] == Integer.MAX_VALUE ? null : new Order.Precedence(first[0], waiter);
  }

  /** The swaps that let the waiter come first, before the holder has taken its lock. */
  List<Order.Precedence> overtakings(int waiter, int holder) {
    Set<Order.Precedence> swaps = new LinkedHashSet<>();
    addSwaps(
        waiter,
        other ->
            timeline.session(other) == holder
                && order.positionOf(other) < order.positionOf(waiter)
                && statements.step(other) != null,
        swaps);
    return List.copyOf(swaps);
  }

  private boolean mayRelease(int event) {
    if (!(timeline.event(event) instanceof Event.Statement statement)) {
      return timeline.event(event) instanceof Event.Close
          || timeline.event(event) instanceof Event.Reset;
    }
    return !statement.context().inTransaction()
        || statement.response() instanceof Response.Failure
        || Lexer.code(statement.sql(), true).stream().limit(3).anyMatch(Suspects::releases);
  }

  private static boolean releases(Token word) {
    return word.is("COMMIT")
        || word.is("ROLLBACK")
        || word.is("BEGIN")
        || word.is("START")
        || word.is("RELEASE_LOCK");
  }

  /**
   * The swaps that could change what the event read, likeliest first: of a commit with the event or
   * with the read that took its snapshot, and of two writes of what it read.
   *
   * @param holder the connection whose lock the event was forced past, if any
   */
  List<Order.Precedence> of(int fault, int snapshot, @Nullable Integer holder) {
    Step step = requireNonNull(statements.step(fault));
    List<TableName> tables = step.footprint().reads();
    Set<Order.Precedence> swaps =
        new LinkedHashSet<>(holder == null ? List.of() : overtakings(fault, holder));
    boolean current = step.footprint().locks() || step.writes();
    if (snapshot != Timeline.NONE && !current) {
      addSwaps(snapshot, other -> commitsTo(other, tables), swaps);
    } else {
      addSwaps(fault, other -> commitsTo(other, tables), swaps);
    }
    List<Write> writes = writes(step, fault);
    for (Write write : writes) {
      addSwaps(write.event(), other -> locked(other, write.version()), swaps);
    }
    if (current
        || step.footprint().usesSession()
        || step.call().level() == IsolationLevel.READ_UNCOMMITTED) {
      addSwaps(fault, other -> mayRelease(other) || mayLock(other, tables), swaps);
    }
    for (Write write : writes) {
      addSwaps(write.event(), other -> commitsTo(other, tables) || mayLock(other, tables), swaps);
    }
    return List.copyOf(swaps);
  }

  private void addSwaps(int event, Predicate<Integer> relevant, Set<Order.Precedence> swaps) {
    timeline.forEachOverlapping(
        event,
        other -> {
          if (relevant.test(other)) {
            swaps.add(
                order.positionOf(other) < order.positionOf(event)
                    ? new Order.Precedence(event, other)
                    : new Order.Precedence(other, event));
          }
        });
  }

  /** The latest writes of the rows that the step read, and of those rows' earlier versions. */
  private List<Write> writes(Step step, int fault) {
    Queue<Read> versions =
        new PriorityQueue<>(Comparator.comparingInt((Read read) -> -read.row().writer()));
    versions.addAll(step.outcome().reads());
    List<Write> writes = new ArrayList<>();
    for (int count = 0; count < MOST_WRITES && !versions.isEmpty(); count++) {
      Read version = versions.remove();
      int event = statements.eventOf(version.row().writer());
      Step writer = version.row().writer() == 0 ? null : statements.step(event);
      if (writer == null || event == fault) {
        continue;
      }
      writes.add(new Write(event, version));
      for (Change change : writer.outcome().writes()) {
        Row before = change.before();
        if (before != null && isSameRow(version, change.table(), before)) {
          versions.add(new Read(version.access(), before));
        }
      }
    }
    return writes;
  }

  private boolean locked(int event, Read row) {
    Step step = statements.step(event);
    return step != null
        && step.footprint().locks()
        && step.outcome().reads().stream()
            .anyMatch(read -> isSameRow(row, read.access().table(), read.row()));
  }

  private static boolean isSameRow(Read one, Table table, Row other) {
    return one.access().table() == table && Arrays.equals(one.row().key(), other.key());
  }

  private boolean commitsTo(int event, List<TableName> tables) {
    if (!(timeline.event(event) instanceof Event.Statement) || !mayRelease(event)) {
      return false;
    }
    Step step = statements.step(event);
    int previous = timeline.previous(event);
    Step before = previous == Timeline.NONE ? null : statements.step(previous);
    boolean unknown = step == null && (before == null || !before.leavesOpen());
    return unknown
        || (step != null && !Collections.disjoint(step.footprint().writes(), tables))
        || !Collections.disjoint(statements.writtenByTransaction(event), tables);
  }

  private boolean mayLock(int event, List<TableName> tables) {
    Step step = statements.step(event);
    return step == null
        ? timeline.event(event) instanceof Event.Statement
        : step.footprint().locks()
            && (tables.isEmpty() || !Collections.disjoint(step.footprint().reads(), tables));
  }
}
